#!/usr/bin/env bash
# layout refuses a memory at once, even beside enough logic for it to estimate its time.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mkdir design
cat >design/products.v <<'EOF'
module products (input clk, input write, input [9:0] address, input [31:0] factor,
                 output reg [31:0] word);
  reg [31:0] words [0:1023];
  always @(posedge clk) begin
    if (write) words[address] <= factor * word;
    word <= words[address];
  end
endmodule
EOF
jq -n '{format: 1, top: "products", sources: ["products.v"], clock: "clk",
    inputs: [{role: "data", ports: ["factor", "address", "write"]}],
    outputs: [{role: "data", ports: ["word"]}]}' >design/design.json

expect_exit 2 "the memory words needs a RAM macro" keylathe layout design
if grep "Laying out" stderr; then
    fail "layout estimated the time of a design that it refuses"
fi
