#!/usr/bin/env bash
# A tool that hangs is stopped, with all that it started, and costs no finished work.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

all_have_ended() {
    local processes process
    read -ra processes <hanging
    for process in "${processes[@]}"; do
        has_ended "$process" || return 1
    done
}

hang="trap '' INT TERM; setsid sleep 600 & echo \$\$ \$! >'$PWD/hanging'; wait"

adder_design adder
keylathe synth adder --no-opensta -o out >/dev/null
cp -r out first
rm -r cache

echo "A kill ends the tool, and keeps the modules that were mapped."
fake_tool yosys-abc <<S
case \$* in *script*) echo run >>'$PWD/runs' ;; esac
exec \$real "\$@"
S
fake_tool sta <<S
case \$* in *version*) exec \$real "\$@" ;; esac
$hang
S
for signal in INT TERM KILL; do
    rm -f hanging
    PATH=$PWD/fake:$PATH env --default-signal=INT "$KEYLATHE" synth adder -o out &
    eventually test -s hanging
    ! all_have_ended || fail "the tool does not hang"
    kill "-$signal" $!
    ! wait $! || fail "SIG$signal was ignored"
    eventually all_have_ended
    cp runs "runs after $signal"
done
cmp "runs after INT" "runs after KILL"

echo "The earlier result is neither lost, nor left to pass for a new one."
[[ ! -e out/result.json && ! -e out/report.html ]] || fail "the earlier result stayed"
cmp first/result.json out/keylathe-earlier/result.json
keylathe synth adder --no-opensta -o out >/dev/null
diff -r first out
[ -z "$(ls -A "$TMPDIR")" ] || fail "scratch folders were left: $(ls "$TMPDIR")"

echo "A time-out names the tool, its log and the setting."
fake_tool yosys <<S
echo "thinking"
$hang
S
rm hanging
KEYLATHE_TOOL_TIMEOUT=2 expect_exit 3 "yosys was stopped after 2 s" with_fakes keylathe synth adder
expect_text stderr "set KEYLATHE_TOOL_TIMEOUT"
expect_text "$(sed 's/.*its log is //' stderr)" "thinking"
all_have_ended || fail "the time-out left processes"
KEYLATHE_TOOL_TIMEOUT=soon expect_exit 2 "whole number of seconds" keylathe synth adder

echo "It is not blamed on the design, when Yosys hangs at its second try to read that."
fake_tool yosys <<S
case \$* in -V) echo Yosys && exit ;; esac
if mkdir tried; then echo "ERROR: syntax error" && exit 1; fi
$hang
S
KEYLATHE_TOOL_TIMEOUT=2 expect_exit 3 "yosys was stopped" with_fakes keylathe synth adder --no-opensta

echo "A sweep does not remember one."
sweep=(explore trivium bits=1 -n 16 -j 1 -o sweep)
fake_tool yosys <<S
case \$* in -V) echo Yosys && exit ;; esac
$hang
S
fake_tool yosys-abc <<<'echo ABC'
for _ in first again; do
    KEYLATHE_TOOL_TIMEOUT=2 expect_exit 3 "yosys was stopped" with_fakes keylathe "${sweep[@]}"
    expect_text stderr "0 in the cache, 1 to measure"
done

echo "The runners have the same limit."
if ! command -v avr-gcc >/dev/null; then
    echo "skipped: no avr-gcc"
    exit 77
fi
keylathe generate firmware routine=aes-reference cpu=avr -o routine >/dev/null
mkdir alone
cp "$KEYLATHE" alone/keylathe
printf '#!/bin/sh\n%s\n' "$hang" >alone/keylathe-simavr
chmod +x alone/keylathe-simavr
rm hanging
KEYLATHE_TOOL_TIMEOUT=2 expect_exit 3 "keylathe-simavr was stopped" alone/keylathe verify routine -j 1
all_have_ended || fail "the runner was left"
