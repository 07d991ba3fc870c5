# shellcheck shell=bash
# shellcheck disable=SC2016 # jq filters have their own variables
# The flow under a current Yosys, beside the one on PATH. bench/yosys-versions compares whole cores.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"
osu018=/usr/share/qflow/tech/osu018/osu018_stdcells.lib

tools=$("$root/scripts/current-yosys")
if [ "$(yosys -V)" = "$("$tools/yosys" -V)" ]; then
    echo "skipped: the Yosys on PATH is the current one, so there is none to compare it with"
    exit 77
fi

current() {
    PATH=$tools:$PATH "$@"
}

entries() {
    find cache -path '*/mapped/*' -type f ! -name '*.lock' | wc -l
}

# A newer Yosys makes cells of assertions, of printing and of the scopes that it flattens.
design mixed <<'V'
module step(input clk, input [3:0] p, output reg [3:0] q);
  function [3:0] twist(input [3:0] x); twist = {x[0], x[3:1]} + 4'd1; endfunction
  always @(posedge clk) begin
    q <= twist(p);
    $display("%d", p); // only for simulation
    assert (p != 3);   // only for simulation
  end
endmodule
module top(input clk, input [7:0] a, output [3:0] y);
  wire [3:0] between;
  step first(clk, a[3:0], between), second(clk, between ^ a[7:4], y);
endmodule
V
keylathe synth mixed --flatten --no-opensta --json >before.json
[ "$(entries)" = 1 ] || fail "one module must make one entry in the cache"
current keylathe synth mixed --flatten --no-opensta -o out >/dev/null
expect_json out/result.json '.flops == 8 and .tools.yosys == $version' \
    --arg version "$("$tools/yosys" -V)"
grep -v 'only for simulation' mixed/top.v >gold.v
same_function gold.v out/netlist.v $osu018 3 || fail "the netlist differs from its source"

# Each Yosys has its own entries, and finds them again, though its invented names vary between runs.
[ "$(entries)" = 2 ] || fail "the two share an entry of the cache"
current keylathe synth mixed --flatten --no-opensta >/dev/null
keylathe synth mixed --flatten --no-opensta --json | cmp - before.json
[ "$(entries)" = 2 ] || fail "a second run missed the cache"

design stored <<'V'
module top(input clk, input [15:0] a, output reg [7:0] y, output reg [1:0] held);
  reg [7:0] words [0:255];
  always @(posedge clk) if (a[0]) words[a[7:0]] <= a[15:8]; else y <= words[a[15:8]];
  always @* if (!clk) held = a[1:0];
endmodule
V
current keylathe synth stored --no-opensta --json >stored.json
expect_json stored.json '[.memory_bits, .flops, .latches] == [2048, 8, 2]'

# Shares and duplicates stay apart.
current bash "$root/tests/cli/keep_gates.sh"

# Refusals that rest on the wording of Yosys's output.
design floating <<'V'
module top(input [3:0] a, output reg y);
  always @* case (a[1:0]) 0: y = a[2]; 1: y = a[3]; default: y = 1'bz; endcase
endmodule
V
expect_exit 2 "this module assigns z" current keylathe synth floating
design hollow <<'V'
module hollow(input a, output y); endmodule
module top(input a, output y); hollow u(a, y); endmodule
V
expect_exit 2 "the module hollow has no body" current keylathe synth hollow

# FPGAs: the ECP5's models have moved, and the router must get no cell of Yosys's own.
current keylathe synth mixed --fpga ecp5 --json >ecp5.json
expect_json ecp5.json '.flops == 8 and any(.notes[]; contains("netlist itself was simulated"))'
current fake_tool yosys <<'S'
[ ! -f harness.v ] || sed -i /scopeinfo/d script.ys
exec $real "$@"
S
expect_exit 3 "nextpnr-ice40 failed" current with_fakes keylathe synth mixed --fpga ice40
current keylathe synth mixed --fpga ice40 --json >ice40.json
expect_json ice40.json '.flops == 8 and .fmax_mhz > 50'

# A kind of cell that a later Yosys may invent is refused, and never dropped.
current fake_tool yosys <<'S'
$real "$@" || exit
[ ! -f unit.json ] || sed -i 's/"type": "$_XOR_"/"type": "$novel"/' unit.json
S
expect_exit 2 'the cell $novel that drives' current with_fakes keylathe synth mixed --keep-gates
