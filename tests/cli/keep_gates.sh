# shellcheck shell=bash
# Synthesis leaves a user's masking and redundancy as written.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"
osu018=/usr/share/qflow/tech/osu018/osu018_stdcells.lib

# unmasked_nets NETLIST: with Yosys's models of the cells, counts the nets whose number of ones,
# over all sharings and masks, differs between two values of the secrets a[0]^a[1] and a[2]^a[3].
unmasked_nets() {
    yosys -q -p "read_liberty -ignore_miss_func $osu018; read_verilog $1; hierarchy -top top
        flatten; write_verilog -noattr flat.v"
    local wires net
    wires=$(sed -n 's/^  wire \(.*\);$/\1/p' "$1")
    {
        echo "module bench; reg [4:0] a; integer i; top dut(.a(a));"
        echo "initial for (i = 0; i < 32; i = i + 1) begin a = i; #1;"
        for net in $wires; do
            echo "\$display(\"$net %0d %0d\", {a[0] ^ a[1], a[2] ^ a[3]}, dut.$net);"
        done
        echo "end endmodule"
    } >bench.v
    iverilog -o bench.vvp bench.v flat.v
    vvp -n bench.vvp | awk '{ nets[$1]; ones[$1, $2] += $3 }
        END { for (net in nets) for (secret = 1; secret < 4; secret++)
                  if (ones[net, secret] != ones[net, 0]) { count++; break }
              print count + 0 }'
}

design trap '.inputs = [{role: "data", ports: ["a[0]", "a[1]"]}, {role: "data", ports: ["a[2]", "a[3]"]},
                        {role: "random", ports: ["a[4]"]}]
             | .outputs[0].ports = ["y[0]", "y[1]"] | del(.cycles)' <<'V'
module top(input [4:0] a, output [1:0] y);
  wire a0 = a[0], a1 = a[1], b0 = a[2], b1 = a[3], r = a[4];
  assign y[0] = (a0 & b0) ^ ((a0 & b1) ^ r);
  assign y[1] = (a1 & b1) ^ ((a1 & b0) ^ r);
endmodule
V
keylathe synth trap --no-opensta --no-keep-gates --goal area -o optimised >summary
expect_text summary "may have recombined shares"
expect_json optimised/result.json '.gates_kept == false'
[ "$(unmasked_nets optimised/netlist.v)" -gt 0 ] || fail "the trap no longer catches the optimiser"
for flags in "--goal area" "--goal speed --flatten" --fmax; do
    # shellcheck disable=SC2086 # the flags are several words
    keylathe synth trap --no-opensta $flags -o kept >summary
    expect_text summary "Every written gate and flop was kept"
    expect_json kept/result.json '.gates_kept and .settings.keep_gates == null'
    [ "$(unmasked_nets kept/netlist.v)" = 0 ] || fail "$flags unmasked a net"
done
same_function trap/top.v kept/netlist.v "$osu018" 1

# Copies of a register, a gate and a table all stay, and every kind of operator keeps its function.
design copies <<'V'
module top(input clk, input [11:0] a, output [21:0] y);
  reg [3:0] first, second, words [0:3];
  function [3:0] lookup(input [3:0] x);
    case (x)
      0: lookup = 12; 1: lookup = 5; 2: lookup = 6; 3: lookup = 11; 4: lookup = 9; 5: lookup = 0;
      6: lookup = 10; 7: lookup = 13; 8: lookup = 3; 9: lookup = 14; 10: lookup = 15;
      default: lookup = 2;
    endcase
  endfunction
  reg [1:0] rom [2:6];
  initial begin rom[2] = 1; rom[3] = 2; rom[4] = 3; rom[5] = 0; rom[6] = 2; end
  always @(posedge clk) begin
    first <= lookup(a[3:0]);
    second <= lookup(a[3:0]);
    words[0] <= a[7:4]; words[1] <= ~~a[3:0]; words[2] <= 4'd5 & a[11:8]; words[3] <= a[0] ? 4'd3 : a[4:1];
  end
  assign y = {first != second, first, a[3:0] + a[7:4] - a[11:8], a[3:0] < a[7:4], a[7:4] >> a[1:0],
              words[a[9:8]], rom[3'd2 + a[1:0]], ~(~a[0] & ~a[1]), ^a};
endmodule
V
keylathe synth copies --no-opensta --json >merged.json
keylathe synth copies --no-opensta --keep-gates -o copied >summary
expect_text summary "as --keep-gates asks"
expect_json merged.json '.flops < 24 and .gates_kept == false and .notes == []'
expect_json copied/result.json '.flops == 24'
same_function copies/top.v copied/netlist.v "$osu018" 2

# An array may end short of a power of two.
design short <<'V'
module top(input clk, input [4:0] a, output [1:0] y);
  reg [1:0] words [0:4];
  always @(posedge clk) if (a[2:0] < 5) words[a[2:0]] <= a[4:3];
  assign y = words[a[2:0] < 5 ? a[2:0] : 3'd0];
endmodule
V
keylathe synth short --no-opensta --keep-gates --json >short.json
expect_json short.json '.flops == 10'

design twins <<'V'
module top(input [1:0] a, output [1:0] y);
  assign y = {~(a[0] & a[1]), ~(a[0] & a[1])};
endmodule
V
keylathe synth twins --no-opensta --keep-gates -o paired >/dev/null
[ "$(grep -c NAND2 paired/netlist.v)" = 2 ] || fail "two written gates must be two cells"

# A design that makes its own masks has no shares at its ports.
design inside '.generators = ["u_masks"]' <<'V'
module masks(input clk, output reg [3:0] state);
  always @(posedge clk) state <= {state[2:0], state[3] ~^ state[2]};
endmodule
module top(input clk, a, output reg y);
  wire [3:0] state;
  masks u_masks(clk, state);
  always @(posedge clk) y <= (a ^ state[0]) ^ state[0];
endmodule
V
keylathe synth inside --no-opensta --json >inside.json
expect_json inside.json '.gates_kept and .flops == 5'

expect_exit 2 "they are opposites" keylathe synth trap --keep-gates --no-keep-gates
expect_exit 2 "cell libraries only" keylathe synth trap --keep-gates --fpga ice40
