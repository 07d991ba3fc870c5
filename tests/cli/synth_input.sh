# shellcheck shell=bash
# shellcheck disable=SC2016 # jq filters have their own variables
# synth refuses bad designs and broken tools by name, and takes any path.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

# refused TEXT <VERILOG
refused() {
    design bad
    expect_exit 2 "$1" keylathe synth bad --no-opensta
}

refused "$PWD/bad/top.v:3: syntax error" <<'V'
module top(input a, output y);
  wire b;
  assign y = a +* ;
endmodule
V
refused "bad/top.v:2: the module absent is not defined" <<'V'
module top(input a, output y);
  absent u(.a(a), .y(y));
endmodule
V
refused "the module hollow has no body" <<'V'
module hollow(input a, output y); endmodule
module top(input a, output y); hollow u(a, y); endmodule
V
refused "module top: a combinational loop runs through the nets" <<'V'
module top(input [1:0] a, output y);
  wire ping, pong;
  assign ping = pong ^ a[0];
  assign pong = ping & a[1];
  assign y = ~pong;
endmodule
V
expect_text stderr ping
expect_text stderr pong
refused "a combinational loop" <<'V'
module gate(input p, q, output r); assign r = ~(p & q); endmodule
module top(input [1:0] a, output y);
  wire around;
  gate first(a[0], y, around), second(a[1], around, y);
endmodule
V
expect_text stderr around
refused "has several drivers" <<'V'
module top(input [1:0] a, output y); assign y = ~a[0]; assign y = a[0] ^ a[1]; endmodule
V
refused "which may change during a pulse" <<'V'
module top(input clk, input [1:0] a, output reg y);
  wire gated = clk & a[0];
  always @(posedge gated) y <= a[1];
endmodule
V
refused "the memory words is not written on a rising edge" <<'V'
module top(input clk, input [15:0] a, output [7:0] y);
  reg [7:0] words [0:255];
  always @(negedge clk) words[a[7:0]] <= a[15:8];
  assign y = words[a[15:8]];
endmodule
V
refused "tri-state" <<'V'
module top(input [1:0] a, output y); assign y = a[0] ? a[1] : 1'bz; endmodule
V
refused "bad/top.v:2: this module assigns z" <<'V'
module unused(input a, output reg y); always @* if (a) y = 0; else y = 1'bz; endmodule
module top(input [3:0] a, output reg y);
  always @* case (a[1:0]) 0: y = a[2]; 1: y = a[3]; default: y = 1'bz; endcase
endmodule
V
refused "the array sbox is read, but nothing writes or fills it" <<'V'
module top(input [3:0] a, output [3:0] y);
  reg [3:0] sbox [0:15];
`ifndef SYNTHESIS
  initial $readmemh("sbox.hex", sbox);
`endif
  assign y = sbox[a];
endmodule
V
refused "bad/top.v:2: this instance makes the module ping contain itself" <<'V'
module ping(input a, output y); pong u(a, y); endmodule
module pong(input a, output y); ping u(a, y); endmodule
module top(input a, output y); ping u(a, y); endmodule
V
refused "as SystemVerilog, $PWD/bad/top.v:2: syntax error" <<'V'
module top(input logic a, output logic y);
  always_comb y = a +* ;
endmodule
V
refused "is an inout" <<'V'
module top(input a, inout y); assign y = ~a; endmodule
V
refused "which INVX1 does not have" <<'V'
module top(input a, output y); INVX1 u(.A(a), .Y(y), .EN(1'b1)); endmodule
V
refused "bad/top.v:3: the cell NAND2X1 is connected by position" <<'V'
module top(input [2:0] a, output y);
  wire b;
  NAND2X1 u(a[0], a[1], b);
  assign y = b ^ a[2];
endmodule
V
refused "has no integrated clock gate; sg13g2" <<'V'
(* keylathe_clock_gate *)
module gate(input clk_i, enable_i, output clk_o); assign clk_o = clk_i & enable_i; endmodule
module top(input clk, input [1:0] a, output reg y);
  wire gated;
  gate u(clk, a[0], gated);
  always @(posedge gated) y <= a[1];
endmodule
V
expect_exit 2 "FPGA cannot build" keylathe synth bad --fpga ecp5

# The optimiser must not answer a forgotten wire by dropping the logic that reads it.
refused "the net forgotten in module top is read, but nothing drives it" <<'V'
module top(input clk, a, output reg y);
  wire forgotten;
  always @(posedge clk) y <= a ^ forgotten;
endmodule
V
design harmless <<'V'
module top(input clk, input [15:0] a, output reg [7:0] y);
  reg [7:0] words [0:255];
  initial words[0] = 1;
  wire [1:0] half;
  assign half[0] = a[0];
  always @(posedge clk) begin
    if (a[1]) words[a[7:0]] <= a[15:8];
    y <= words[a[15:8]] ^ (half & {a[2] ^ a[2], 1'b1});
  end
endmodule
V
expect_exit 0 "half [1] is read but never driven" keylathe synth harmless --no-opensta --json
expect_json stdout '.flops == 8 and .memory_bits == 2048'

adder_design adder
expect_exit 2 "the goals are area, balanced, speed" keylathe synth adder --goal cheap
expect_exit 2 "the families are xc7" keylathe synth adder --fpga xc9
expect_exit 2 "not both" keylathe synth adder --fpga xc7 --period 2
expect_exit 2 "the PDKs are sky130" keylathe synth adder --pdk sky131
PDK_ROOT=$PWD expect_exit 2 "$PWD/ihp-sg13g2/libs.ref" keylathe synth adder --pdk sg13g2
design renamed '.top = "top; exec -- touch ran"' <adder/top.v
expect_exit 2 "top; exec" keylathe synth renamed
design renamed '.top = "other"' <adder/top.v
expect_exit 2 "other" keylathe synth renamed
design own '.sources = ["netlist.v"]' <adder/top.v
mv own/top.v own/netlist.v
expect_exit 2 "would overwrite the source" keylathe synth own -o own
cmp adder/top.v own/netlist.v

# What a library leaves out is never silently free.
without() {
    sed -E "s/\b($1)\b/unknown_\1/" /usr/share/qflow/tech/osu018/osu018_stdcells.lib >gaps.lib
    keylathe synth adder --liberty gaps.lib --no-opensta --json
}
expect_exit 2 "no usable inverter" without '(rise_|fall_)?capacitance'
expect_exit 2 "has no such cell" without fall_constraint
expect_exit 2 "no usable buffer" keylathe synth adder --liberty "$root/tests/data/hand_energy.lib"
expect_exit 0 "the energy is too low" without internal_power
expect_json stdout '.energy.internal_pj == 0 and (.energy_model | startswith("TOO LOW"))'
expect_exit 0 "" without cell_footprint
expect_json stdout '.energy.internal_pj > 0 and (.energy_model | startswith("Liberty"))'

# Awkward characters in every path at once; includes and tables are found beside the source.
odd=$PWD/$'a b\'c"d;[exec touch ran]$(touch ran){e}#*\nКалина'
design "$odd" </dev/null
mkdir -p "$odd/rtl" "$odd/tmp"
jq --arg name "rtl/x y;\$z.v" '.sources = [$name] | .clock = "clk"' "$odd/design.json" >edited
mv edited "$odd/design.json"
echo '`define WIDTH 4' >"$odd/rtl/width.vh"
printf '%x\n' 12 5 6 11 9 0 10 13 3 14 15 8 4 7 1 2 >"$odd/rtl/box.hex"
printf '\xef\xbb\xbf' >"$odd/rtl/x y;\$z.v"
sed 's/$/\r/' >>"$odd/rtl/x y;\$z.v" <<'V'
`include "width.vh"
module top(input logic clk, input logic [`WIDTH-1:0] a, output logic [`WIDTH-1:0] y);
  reg [3:0] box [0:15];
  initial $readmemh("box.hex", box);
  always_ff @(posedge clk) y <= box[a];
endmodule
V
cp /usr/share/qflow/tech/osu018/osu018_stdcells.lib "$odd/cells.lib"
XDG_CACHE_HOME=$odd TMPDIR=$odd/tmp \
    keylathe synth "$odd" --liberty "$odd/cells.lib" -o "$odd/out" >/dev/null
expect_json "$odd/out/result.json" '.flops == 4 and .cells > 12 and .opensta_delay_ns > 0'
[ -z "$(ls -A "$odd/tmp")" ] || fail "scratch files were left"
[ -z "$(find . -name ran)" ] || fail "a path was run as a command"
printf '\n\nwire;\n' >"$odd/rtl/width.vh"
expect_exit 2 "Калина/rtl/width.vh:3: syntax error" keylathe synth "$odd"

# Missing and broken tools.
mkdir only
ln -s "$(command -v yosys)" "$(command -v yosys-abc)" only
expect_exit 3 "install the Debian package yosys" env PATH=/nowhere "$KEYLATHE" synth adder
expect_exit 3 "install the Debian package opensta" env PATH="$PWD/only" "$KEYLATHE" synth adder
expect_exit 3 "synthesis needs yosys" env PATH=/nowhere "$KEYLATHE" doctor
PATH=$PWD/only "$KEYLATHE" doctor --json >doctor.json
expect_json doctor.json '.programs[0].version == $version' --arg version "$(yosys -V)"
expect_json doctor.json '.programs[] | select(.name == "opensta")
    | (.found | not) and (.remedy | contains("package opensta"))'

fake_tool yosys-abc <<'S'
case $* in *version*) exec $real "$@" ;; esac
echo "out of luck"
S
expect_exit 3 "its log is kept as $TMPDIR/" with_fakes keylathe synth adder
expect_text "$(sed 's/.*kept as //' stderr)" "out of luck"
fake_tool yosys-abc <<'S'
[ ! -f script.abc ] || {
    sed 's/^11 1$/10 1/' logic.blif >wrong.blif
    sed -i 's/^read_blif logic/read_blif wrong/' script.abc
}
exec $real "$@"
S
expect_exit 3 "its mapping changed the logic" with_fakes keylathe synth adder
rm fake/*
fake_tool sta <<'S'
printf 'Warning: module INVX1 not found, creating black box\nworst slack 0.00\n'
S
expect_exit 3 "black box" with_fakes keylathe synth adder
fake_tool sta <<'S'
echo "worst slack -1.0"
S
expect_exit 0 "more than 2% apart" with_fakes keylathe synth adder
