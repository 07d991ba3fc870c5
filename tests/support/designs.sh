# shellcheck shell=bash
# Small design folders for the tests of synthesis. Source it after cli.sh.

export XDG_CACHE_HOME=$PWD/cache
export TMPDIR=$PWD/tmp
mkdir -p "$TMPDIR"

# design FOLDER [JQ FILTER] <VERILOG: a design without an algorithm. Its module `top` has the input
# `a` and the output `y`, and the clock `clk` if the Verilog mentions one.
design() {
    mkdir -p "$1"
    cat >"$1/top.v"
    local clock='.'
    if grep -qw clk "$1/top.v"; then
        clock='.clock = "clk"'
    fi
    jq -n "{format: 1, top: \"top\", sources: [\"top.v\"], cycles: 2,
            inputs: [{role: \"data\", ports: [\"a\"]}], outputs: [{role: \"data\", ports: [\"y\"]}]}
           | $clock | ${2:-.}" >"$1/design.json"
}

# A registered 16-bit adder, in two modules.
adder_design() {
    design "$1" <<'V'
module add #(parameter W = 2) (input [W-1:0] p, q, output [W-1:0] s);
  assign s = p + q;
endmodule
module top(input clk, input [31:0] a, output reg [15:0] y);
  wire [15:0] sum;
  add #(.W(16)) u_add(a[31:16], a[15:0], sum);
  always @(posedge clk) y <= sum;
endmodule
V
}

# fake_tool NAME <SCRIPT: puts a stand-in for a program into $PWD/fake. It finds the real one as $real.
fake_tool() {
    mkdir -p fake
    { printf '#!/bin/sh\nreal=%s\n' "$(command -v "$1")" && cat; } >"fake/$1"
    chmod +x "fake/$1"
}

# with_fakes COMMAND...
with_fakes() {
    PATH=$PWD/fake:$PATH "$@"
}

# same_function GOLD.v NETLIST.v LIBERTY CYCLES: Yosys's SAT solver finds no input sequence that
# tells the two modules `top` apart in their last cycle.
same_function() {
    yosys -qq -p "read_verilog -sv $1; hierarchy -top top; proc; setattr -mod -unset keep_hierarchy
        flatten; memory; rename top gold; design -stash gold
        read_liberty -ignore_miss_func $3; read_verilog $2; hierarchy -top top; flatten
        rename top gate; design -copy-from gold gold; async2sync
        miter -equiv -flatten -make_assert gold gate both; hierarchy -top both
        sat -verify -prove-asserts -seq $4 -prove-skip $(($4 - 1)) both" >/dev/null
}
