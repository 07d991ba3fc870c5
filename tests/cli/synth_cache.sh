# shellcheck shell=bash
# The cache never changes a result, and saves the work that it should.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

fake_tool yosys-abc <<S
case \$* in *script*) echo run >>"$PWD/runs" ;; esac
exec \$real "\$@"
S

# synth_into FOLDER DESIGN [FLAG...]
synth_into() {
    with_fakes keylathe synth "${@:2}" --no-opensta -o "$1" >/dev/null
}

# expect_runs COUNT WHY: ABC ran that often since the last call.
expect_runs() {
    touch runs
    [ "$(wc -l <runs)" = "$1" ] || fail "ABC ran $(wc -l <runs) times, not $1, $2"
    rm runs
}

expect_same() {
    cmp "$1/netlist.v" "$2/netlist.v"
    cmp "$1/result.json" "$2/result.json"
}

shared='module mix(input [7:0] p, q, output [7:0] s);
  function [7:0] turn(input [7:0] v); turn = {v[2:0], v[7:3]}; endfunction
  assign s = turn(p) + q;
endmodule'
design first <<V
$shared
module top(input clk, input [15:0] a, output reg [7:0] y);
  wire [7:0] s, t;
  mix one(a[15:8], a[7:0], s), two(s, a[7:0], t);
  always @(posedge clk) y <= t & s;
endmodule
V
synth_into cold first -j 1
expect_runs 2 "for two distinct modules"
synth_into warm first -j 4
expect_runs 0 "with a warm cache"
expect_same cold warm

# The same module under another name, in another file, line and design.
design "second one" <<V
module top(input [15:0] a, output [7:0] y);
  stir u(a[7:0] ^ a[15:8], a[7:0] - 8'd3, y);
endmodule
$(printf '\n%.0s' {1..95})
${shared/mix/stir}
V
synth_into second "second one"
expect_runs 1 "when one of two modules was known"
XDG_CACHE_HOME=$PWD/alone synth_into second_alone "second one"
expect_runs 2 "with another cache"
expect_same second second_alone

synth_into fast first --goal speed
expect_runs 2 "for another goal"
sed 's/area : 24;/area : 25;/' /usr/share/qflow/tech/osu018/osu018_stdcells.lib >dearer.lib
synth_into dearer first --liberty dearer.lib
expect_runs 2 "for another library"

# Planted damage that would still parse.
sed -i '/^g /s/ A 0 [0-9]* / A 0 2 /' cache/keylathe/*/{mapped,lowered}/*
synth_into mended first
expect_runs 2 "after damage"
expect_same cold mended

runners=()
for run in 1 2 3; do
    XDG_CACHE_HOME=$PWD/contended synth_into "at_once$run" first -j 2 &
    runners+=($!)
done
for runner in "${runners[@]}"; do
    wait "$runner"
done
expect_runs 2 "among three processes"
expect_same cold at_once3

touch not_a_folder
XDG_CACHE_HOME=$PWD/not_a_folder expect_exit 0 "results are not cached" synth_into uncached first
expect_same cold uncached

# A kill leaves scratch folders and perhaps locks. Neither troubles the next run.
fake_tool yosys-abc <<'S'
read -r _ _ _ owner _ </proc/$PPID/stat # our parent is only the keeper
case $* in *script*) kill -KILL $owner ;; esac
exec $real "$@"
S
XDG_CACHE_HOME=$PWD/killed expect_exit 137 "" synth_into killed_out first
[ -n "$(ls -A "$TMPDIR")" ] || fail "the kill left nothing to clean up"
mkdir "$TMPDIR/keylathe-mine"
rm fake/*
XDG_CACHE_HOME=$PWD/killed synth_into revived first
expect_same cold revived
[ "$(ls -A "$TMPDIR")" = keylathe-mine ] || fail "the clean-up left $(ls -A "$TMPDIR")"
