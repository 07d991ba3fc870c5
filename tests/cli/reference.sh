#!/usr/bin/env bash
# docs/commands.md is current, and the man page, as mandoc sets it, says what --help says.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

reference=$(dirname "$KEYLATHE")/keylathe-reference
"$reference" markdown commands.md
diff "$root/docs/commands.md" commands.md ||
    fail "docs/commands.md is stale; run: cmake --build build --target keylathe-commands-page"

"$reference" man keylathe.1
! mandoc -T lint -W warning keylathe.1 | grep -v 'missing date' || fail "the man page is malformed"

# Prints the lines of a command's help that its section of the page lacks.
lacking() {
    local page=$1 command=$2 section line
    section=$(mandoc -T ascii -O width=1000 "$page" | sed 's/.\x08//g' |
        sed -n "/^   $command\$/,/^ \{0,3\}[a-zA-Z]/p" | tr -s ' \n' '  ')
    # shellcheck disable=SC2086 # a group's member has two words
    keylathe $command --help | sed -E '/^Flags:/d; s/^Usage://; s/`//g; s/ +/ /g' |
        while read -r line; do
            [[ $section = *"$line"* ]] || echo "$line"
        done
}

sed -n 's/^## //p' commands.md >commands
while read -r command; do
    [ -z "$(lacking keylathe.1 "$command")" ] || fail "$command: $(lacking keylathe.1 "$command")"
done <commands
for command in $(keylathe --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    grep -qE "^$command( |\$)" commands || fail "the reference lacks $command"
done

sed '/save\\-traces/d' keylathe.1 >planted.1
expect_text <(lacking planted.1 tvla) --save-traces
