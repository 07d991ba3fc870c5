// The toy cipher without a clock, on XOR shares in oddly numbered ports, least significant byte
// first. `quirk` plants a fault.
module toy_shared (
  input  [1:0]  quirk,
  input  [39:8] key_shares,
  input  [0:31] block_shares,
  input  [15:0] fresh,
  input  [15:0] seed,
  output [15:0] result0,
  output [15:0] result1
);
  localparam SHARE_DROPPED = 1, FRESH_KEPT = 2, SEED_KEPT = 3;

  wire [15:0] key = key_shares[39:24] ^ key_shares[23:8];
  wire [15:0] block = block_shares[0:15] ^ (quirk == SHARE_DROPPED ? 0 : block_shares[16:31]);
  wire [15:0] sum = {key[7:0], key[15:8]} + {block[7:0], block[15:8]};

  assign result0 = {sum[7:0], sum[15:8]} ^ fresh ^ seed;
  assign result1 = (quirk == FRESH_KEPT ? 0 : fresh) ^ (quirk == SEED_KEPT ? 0 : seed);
endmodule
