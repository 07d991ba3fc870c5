# shellcheck shell=bash
# FPGA counts on designs whose answer is known, routing, and what `verified` covers.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

# Two 6-input LUTs, a shift register of one LUT, and two flip-flops.
design known <<'V'
module odd(input [5:0] p, output q); assign q = ^p; endmodule
module top(input clk, input [12:0] a, output reg [1:0] y, output late);
  wire [1:0] q;
  reg [15:0] line;
  odd low(a[5:0], q[0]), high(a[11:6], q[1]);
  always @(posedge clk) begin
    y <= q;
    line <= {line[14:0], a[12]};
  end
  assign late = line[15];
endmodule
V
keylathe synth known --fpga xc7 --json >xc7.json
expect_json xc7.json '[.luts, .flops, .brams, .dsps] == [3, 2, 0, 0] and .primitives.LUT6 == 2
    and .fmax_mhz == null and .latency_ns == null'

keylathe synth known --fpga ice40 --json >ice40.json
# Each parity takes two LUTs, or three in a newer Yosys, which maps for speed.
expect_json ice40.json '(.luts | IN(4, 6)) and .flops == 18 and .fmax_mhz > 50 and .fmax_mhz < 700
    and any(.notes[]; contains("harness takes 16 logic cells"))'

design memory <<'V'
module top(input clk, input [24:0] a, output reg [15:0] y);
  (* ram_style = "block" *) reg [7:0] bytes [0:63];
  always @(posedge clk) if (a[24]) bytes[a[5:0]] <= a[15:8]; else y <= bytes[a[21:16]];
endmodule
V
keylathe synth memory --fpga ecp5 --json >ecp5.json
expect_json ecp5.json '.brams == 1 and any(.notes[]; contains("NOT the FPGA netlist"))'

design misnamed '.inputs[0].ports = ["b"]' <memory/top.v
expect_exit 2 "top has no input 'b'" keylathe synth misnamed --fpga ecp5

design loop <<'V'
module top(input a, output y); wire around = ~(around & a); assign y = around; endmodule
V
expect_exit 2 "loop/top.v:1: module top: a combinational loop runs through the nets around" \
    keylathe synth loop --fpga ice40

design wide <<'V'
module top(input [3999:0] a, output [3999:0] y); assign y = a; endmodule
V
expect_exit 1 "does not fit the iCE40 HX8K" keylathe synth wide --fpga ice40 -n 1

design unknown <<'V'
module top(input a, output y); SB_GB u(.USER_SIGNAL_TO_GLOBAL_BUFFER(a), .GLOBAL_BUFFER_OUTPUT(y)); endmodule
V
expect_exit 2 "SB_GB on ice40 is not known" keylathe synth unknown --fpga ice40

# A Yosys that gets one LUT wrong must not pass: it is the FPGA netlist that is verified.
keylathe generate kalyna arch=compact width=8 sbox=table adder=generic -o core 2>/dev/null
keylathe synth core --fpga xc2v -n 32 -o out >/dev/null
expect_json out/result.json '.verified and .luts > 500 and .flops > 384
    and all(.notes[]; contains("choose sbox=table") | not)'
fake_tool yosys <<S
grep -qs synth_xilinx script.ys || exec \$real "\$@"
sed '0,/\.INIT(16.h[1-9a-f]/s//&0/' "$PWD/out/netlist.v" >netlist.v
printf 'attribute \\\\top 1\nmodule \\\\top\nend\n' >mapped.il
cp netlist.v twin-netlist.v
cp mapped.il twin-mapped.il
S
rm -r cache/keylathe/*/fpga
expect_exit 1 "" with_fakes keylathe synth core --fpga xc2v -n 32 --json
expect_json stdout '.verified == false'
