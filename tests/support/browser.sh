# shellcheck shell=bash
# Drives headless Chromium through its DevTools pipe, so that clicks and keys are real input.
# Source it after cli.sh.

chromium=("${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run
    --disable-sync --disable-background-networking --disable-component-update)
[ "$(id -u)" != 0 ] || chromium+=(--no-sandbox)

browser_start() {
    mkfifo to-browser from-browser
    "${chromium[@]}" --remote-debugging-pipe --user-data-dir="$PWD/profile" about:blank \
        3<to-browser 4>from-browser >browser.log 2>&1 &
    browser_process=$!
    exec {to_browser}>to-browser {from_browser}<from-browser
    call_count=0
    browser_session=
    browser_call Target.createTarget '{"url": "about:blank"}'
    browser_call Target.attachToTarget "$(jq '{targetId: .result.targetId, flatten: true}' <<<"$reply")"
    browser_session=",\"sessionId\":$(jq .result.sessionId <<<"$reply")"
    browser_call Page.enable '{}'
}

# Chromium ends when its pipe closes, so a test that fails leaves none behind either.
browser_stop() {
    exec {to_browser}>&-
    wait "$browser_process" || true
}

# browser_await TEXT: leaves the next message that starts with TEXT in $reply.
browser_await() {
    while IFS= read -r -d '' -t 120 -u "$from_browser" reply; do
        [[ $reply != "$1"* ]] || return 0
    done
    fail "no answer from Chromium: $(tail -n 5 browser.log)"
}

# browser_send METHOD PARAMETERS
browser_send() {
    call_count=$((call_count + 1))
    printf '{"id":%d,"method":"%s","params":%s%s}\0' "$call_count" "$1" "$2" "$browser_session" \
        >&"$to_browser"
}

browser_call() {
    browser_send "$@"
    browser_await "{\"id\":$call_count,"
    [[ $reply == "{\"id\":$call_count,\"result\""* ]] || fail "$1: $reply"
}

# browser_open FILE WIDTH
browser_open() {
    browser_call Emulation.setDeviceMetricsOverride \
        "{\"width\": $2, \"height\": 800, \"deviceScaleFactor\": 1, \"mobile\": false}"
    browser_send Page.navigate \
        "$(jq -n --arg path "$(realpath "$1")" '{url: ("file://" + ($path | @uri | gsub("%2F"; "/")))}')"
    browser_await '{"method":"Page.loadEventFired"'
}

# browser_evaluate EXPRESSION: leaves its value, as JSON, in $value.
browser_evaluate() {
    browser_call Runtime.evaluate \
        "$(jq -n --arg code "$1" '{expression: $code, returnByValue: true, awaitPromise: true}')"
    [[ $reply != *'"exceptionDetails"'* ]] || fail "$1 threw: $reply"
    value=$(jq -c .result.result.value <<<"$reply")
}

# expect_page EXPRESSION JSON
expect_page() {
    browser_evaluate "$1"
    [ "$value" = "$(jq -c . <<<"$2")" ] || fail "$1 is $value, not $2"
}

# browser_click SELECTOR
browser_click() {
    browser_evaluate "{
        const target = document.querySelector(\`$1\`);
        target.scrollIntoView({block: 'center'});
        const box = target.getClientRects()[0];
        ({x: box.x + box.width / 2, y: box.y + box.height / 2, button: 'left', clickCount: 1});
    }"
    local type place=$value
    for type in mousePressed mouseReleased; do
        browser_call Input.dispatchMouseEvent "${place%\}}, \"type\": \"$type\"}"
    done
    browser_evaluate 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))'
}

# browser_press KEY CODE [TEXT]
browser_press() {
    local key="\"key\": \"$1\", \"windowsVirtualKeyCode\": $2"
    browser_call Input.dispatchKeyEvent "{\"type\": \"keyDown\", $key, \"text\": \"${3:-}\"}"
    browser_call Input.dispatchKeyEvent "{\"type\": \"keyUp\", $key}"
}
