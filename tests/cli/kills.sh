#!/usr/bin/env bash
# A kill at each step of writing a folder leaves one run's files, and the next run mends the rest.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

"${CC:-cc}" -shared -fPIC -D_GNU_SOURCE -o killer.so "$root/tests/data/reliability/kill_at_step.c"

# holds_part_of FOLDER: each file in out, apart from those staged or set aside, is as in FOLDER.
holds_part_of() {
    { diff -rq -x 'keylathe-*' -x '.keylathe-*' out "$1" || true; } >differences
    ! grep -qv "^Only in $1" differences
}

# Its files come from one of the two runs, and are all there if the file $1 is.
check_out() {
    holds_part_of old || holds_part_of new || fail "step $step mixes two runs: $(ls -R out)"
    [ ! -e "out/$1" ] || ! grep -qv report.html differences || fail "step $step: $(cat differences)"
}

# kill_at_each_step KEY_FILE COMMAND...: the command turns a copy of old, called out, into new.
kill_at_each_step() {
    local status
    rm -rf out
    cp -r old out
    keylathe "${@:2}" >/dev/null || [ $? = 1 ]
    mv out new
    for ((step = 1; ; step++)); do
        cp -r old out
        status=0
        { KILL_AT_STEP=$step LD_PRELOAD=$PWD/killer.so "$KEYLATHE" "${@:2}" || status=$?; } &>/dev/null
        [ "$status" = 137 ] || break
        check_out "$1"
        keylathe "${@:2}" >/dev/null || [ $? = 1 ] || fail "no recovery from step $step"
        diff -r -x '.keylathe-*.partial' out new || fail "step $step was not mended"
        rm -r out
    done
    [ "$step" -gt 4 ] || fail "only $step steps were tried"
}

echo "A design folder"
keylathe generate trivium bus=apb -o old >/dev/null
kill_at_each_step design.json generate trivium -o out

echo "The check notices a mixed folder, and one that only looks whole."
planted() (check_out design.json)
cp old/design.json out
expect_exit 1 "mixes two runs" planted
cp new/design.json out
rm out/rtl/*
expect_exit 1 "Only in new/rtl" planted
rm -r old new

echo "Traces with their side files"
design plain <<'V'
module top(input clk, input [7:0] a, output reg [7:0] y);
  always @(posedge clk) y <= a ^ (a << 1);
endmodule
V
for seed in 1 2; do
    keylathe tvla plain -n 200 --seed $seed --save-traces "set$seed/t.npy" >/dev/null || [ $? = 1 ]
done
cp -r set1 old
kill_at_each_step t.npy traces --traces set2/t.npy -o out/t.npy
rm -r old new

echo "A result with its report and table"
keylathe tvla --traces set1/t.npy -o old >/dev/null || [ $? = 1 ]
kill_at_each_step result.json tvla --traces set2/t.npy -o out

echo "A reader that leaves costs no file."
rm -r out
mkfifo pipe
# shellcheck disable=SC2094 # the first descriptor only lets the second open
exec 3<>pipe 4>pipe 3<&-
status=0
stdbuf -o0 env --default-signal=PIPE "$KEYLATHE" tvla --traces set2/t.npy -o out >&4 || status=$?
[ "$status" = 141 ] || fail "a closed pipe gave status $status"
diff -r out new
