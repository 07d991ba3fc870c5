// The toy cipher as a pipeline of eight stages, with a key that takes four cycles to load.
// `quirk` plants a fault.
module toy_pipeline (
  input         clk,
  input         rst,
  input         start,
  input         key_load,
  input  [1:0]  quirk,
  input  [15:0] key,
  input  [15:0] block,
  output        ready,
  output        done,
  output [15:0] result
);
  localparam KEY_FROM_PORT = 1, BLOCK_READ_LATE = 2, KEY_USED_LATE = 3;

  reg [1:0] loading;
  reg [15:0] stored_key;
  reg [7:0] valid;
  reg [8*16-1:0] stages;

  wire [15:0] early_key = quirk == KEY_FROM_PORT ? key : quirk == KEY_USED_LATE ? 0 : stored_key;
  wire [15:0] first = quirk == BLOCK_READ_LATE ? block : stages[15:0];

  assign ready = loading == 0;
  assign done = valid[7];
  assign result = stages[8*16-1:7*16] + (quirk == KEY_USED_LATE ? stored_key : 0);

  always @(posedge clk) begin
    loading <= rst ? 0 : key_load ? 3 : loading - (loading != 0);
    // The key is read last, so it has to be held.
    if (loading == 1) stored_key <= key;
    valid <= rst ? 0 : {valid[6:0], start};
    stages <= {stages[7*16-1:16], first + early_key, block};
  end
endmodule
