// A little of what a cipher core has: a wide select, table look-ups, XORs, an adder and a reset.
module mixer (
    input             clk,
    input             rst_n,
    input             load,
    input      [47:0] data,
    output reg [47:0] state,
    output reg [2:0]  count
);
  localparam [255:0] TABLE =
      256'h3e91c75a0bd4682f_a6c30f58e27b914d_71e8b2d5409fc6a3_d84a16f3c5b0729e;

  wire [47:0] substituted;
  genvar i;
  for (i = 0; i < 12; i = i + 1) begin : box
    wire [5:0] index = {count[1:0], state[4*i+:4]};
    assign substituted[4*i+:4] = TABLE[{index, 2'b00}+:4];
  end
  wire [47:0] mixed = substituted ^ {substituted[36:0], substituted[47:37]};

  always @(posedge clk) state <= load ? data : {mixed[47:16], mixed[15:0] + data[15:0]};

  always @(posedge clk or negedge rst_n)
    if (!rst_n) count <= 0;
    else count <= count + 1;
endmodule
