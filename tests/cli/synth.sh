# shellcheck shell=bash
# shellcheck disable=SC2016 # jq filters have their own variables
# What synth reports and writes, checked against Yosys, OpenSTA and planted faults.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

liberty=/usr/share/qflow/tech/osu018/osu018_stdcells.lib
near='def near(a; b): (a - b | fabs) <= 1e-5 * (b | fabs);'

keylathe generate kalyna arch=compact width=8 sbox=table adder=generic -o core 2>/dev/null
keylathe synth core -n 64 -o out >summary
expect_text summary "Verified against kalyna-128-128 on 64"
expect_text summary "modelled"
expect_text out/report.html kalyna_core
expect_json out/result.json "$near"'.verified
    and near([.modules[].area_um2] | add; .area_um2)
    and near([.modules[].energy_pj] | add; .energy_pj)
    and near([.energy[]] | add; .energy_pj)
    and near(.cycles * .delay_ns; .latency_ns)
    and near(.power_mw * .interval_cycles * .delay_ns; .energy_pj)
    and near(128000 / .interval_cycles / .delay_ns; .throughput_mbps)
    and (.opensta_delay_ns / .delay_ns - 1 | fabs) < 0.02'
yosys -q -p "read_liberty -lib $liberty; read_verilog out/netlist.v; tee -o stat stat -liberty $liberty"
expect_json out/result.json '.area_um2 == $area' \
    --argjson area "$(awk '/Chip area/ { print $NF }' stat)"

# The written netlist is a design too, and is measured as it stands.
jq '.sources = ["netlist.v"]' core/design.json >out/design.json
keylathe synth out -n 64 --no-opensta --json >again.json
expect_json again.json "$near"'.verified and .cells == $first[0].cells
    and .area_um2 == $first[0].area_um2 and near(.delay_ns; $first[0].delay_ns)' \
    --slurpfile first out/result.json
sed -i '0,/ NAND2X1 /s// NOR2X1 /' out/netlist.v
expect_exit 1 "" keylathe synth out -n 64 --no-opensta --json
expect_json stdout '.verified == false and .energy_pj == null and .latency_ns == null'

design spares <<'V'
module top(input a, output y);
  INVX1 used(.A(a), .Y(y));
  INVX8 spare(.A(a), .Y());
endmodule
V
keylathe synth spares --no-opensta --json >spares.json
expect_json spares.json '.cells == 2 and .area_um2 == 16 + 40'

# Feed-throughs, constants, odd ranges and every kind of flip-flop, proved by SAT.
design wiring <<'V'
module pass(input [0:1] p, output [4:1] q, output unused);
  assign q = {p, p[0], 1'b1};
  assign unused = ^p;
endmodule
module top(input clk, input [9:2] a, output [0:9] y);
  reg plain, cleared, set, both;
  pass u(.p(a[3:2]), .q(y[0:3]), .unused());
  always @(posedge clk) plain <= a[4] ? a[5] : y[1];
  always @(posedge clk or negedge a[6]) if (!a[6]) cleared <= 0; else cleared <= a[2];
  always @(posedge clk or posedge a[7]) if (a[7]) set <= 1; else set <= a[3];
  always @(posedge clk or posedge a[8] or posedge a[9])
    if (a[8]) both <= 0; else if (a[9]) both <= 1; else both <= a[4];
  assign y[4:9] = {plain, cleared, set, both, a[2] & ~a[2], a[3] ^ a[4] ^ a[3]};
endmodule
V
keylathe synth wiring -o wired --json >wiring.json
expect_json wiring.json '.verified == null and .flops == 4 and .energy_pj > 0'
same_function wiring/top.v wired/netlist.v $liberty 2 || fail "the netlist differs from its source"
sed 's/set <= 1/set <= 0/' wiring/top.v >wrong.v
if same_function wrong.v wired/netlist.v $liberty 2 2>/dev/null; then
    fail "the proof misses a wrong reset value"
fi

# The clock has two paths through this gate, and OpenSTA must take no credit for their difference.
design gated <<'V'
module top(input clk, input [1:0] a, output reg [7:0] y);
  reg [1:0] open;
  wire closed;
  always @* if (!clk) open = a;
  AOI22X1 u(.A(clk), .B(open[0]), .C(clk), .D(open[1]), .Y(closed));
  wire gated = ~closed;
  always @(posedge gated) y <= y + {y[0], y[7:1]} + {y[2:0], y[7:3]};
endmodule
V
keylathe synth gated -n 1 --json >gated.json
expect_json gated.json "$near"'near(.opensta_delay_ns; .delay_ns)'

# --flatten merges twins, unless they are marked.
twins() {
    design twins <<V
$1 module copy(input clk, d, output reg q); always @(posedge clk) q <= d; endmodule
module top(input clk, a, output [1:0] y);
  $2 copy left(clk, a, y[0]), right(clk, a, y[1]);
endmodule
V
    keylathe synth twins --flatten --no-opensta --json | jq .flops
}
[ "$(twins '' '')" = 1 ] || fail "--flatten did not optimise across modules"
[ "$(twins '(* keep_hierarchy *)' '')" = 2 ] || fail "keep_hierarchy was ignored on a module"
[ "$(twins '' '(* keep_hierarchy *)')" = 2 ] || fail "keep_hierarchy was ignored on an instance"

# The default recipes leave a prefix adder fast, and an XOR network small.
design prefix <<'V'
module top(input [63:0] a, output [31:0] y);
  reg [31:0] g, p;
  integer span;
  always @* begin
    g = a[63:32] & a[31:0];
    p = a[63:32] ^ a[31:0];
    for (span = 1; span < 32; span = span * 2) begin
      g = g | (p & (g << span));
      p = p & (p << span);
    end
  end
  assign y = a[63:32] ^ a[31:0] ^ (g << 1);
endmodule
V
keylathe synth prefix --no-opensta --json >balanced.json
keylathe synth prefix --no-opensta --json --goal area >area.json
expect_json balanced.json '.delay_ns < $small[0].delay_ns / 2 and .area_um2 > $small[0].area_um2' \
    --slurpfile small area.json
design xors <<'V'
module top(input [31:0] a, output [31:0] y);
  wire [31:0] b = a ^ {a[0], a[31:1]}, c = b ^ {b[4:0], b[31:5]};
  assign y = c ^ {a[10:0], a[31:11]};
endmodule
V
keylathe synth xors --no-opensta --json >xors.json
expect_json xors.json '.area_um2 <= 1.1 * 96 * 56' # 96 cells XOR2X1, and some buffers

# Periods.
adder_design adder
keylathe synth adder --fmax --json -j 1 >fmax.json
keylathe synth adder --fmax --json -j 3 | cmp - fmax.json
expect_json fmax.json '.sweep as $rows | ($rows | length) >= 3 and $rows[-1].delay_ns == .delay_ns
    and all(range(1; $rows | length);
            $rows[.].delay_ns < $rows[. - 1].delay_ns and $rows[.].area_um2 > $rows[. - 1].area_um2)'
keylathe synth adder --fmax --no-opensta | tr -s ' ' >summary
expect_text summary "Area um2 Area kGE Delay ns Latency ns Power mW Energy pJ"
expect_exit 1 "the period of 0.1 ns was missed; the best reached is" \
    keylathe synth adder --period 0.1 --json
expect_json stdout '.period_met == false and .clock_period_ns == .delay_ns'
best=$(sed -E 's/.*reached is ([0-9.]+) ns/\1/' stderr)
keylathe synth adder --period "$best" -o tight >/dev/null
expect_json tight/result.json '.period_met and .opensta_delay_ns <= 1.001 * $best' --argjson best "$best"
same_function adder/top.v tight/netlist.v $liberty 2 || fail "sizing changed the function"
keylathe synth adder --period 100 --json >loose.json
expect_json loose.json '.latency_ns == 100 * .cycles and .area_um2 == $fmax[0].sweep[0].area_um2' \
    --slurpfile fmax fmax.json
