// AES-128 encryption, a round a cycle, with round keys computed on the fly. It is plain Verilog, as
// anyone might write it, and has no countermeasures. docs/own-design.md takes it through Keylathe.
//
// Pulse start while ready is high. Eleven cycles later done is high for one cycle, and ciphertext is
// valid until the next start. A value's first byte is its port's most significant.
module aes128 (
  input  wire         clk,
  input  wire         rst_n,
  input  wire         start,
  input  wire [127:0] key,
  input  wire [127:0] plaintext,
  output wire         ready,
  output reg          done,
  output wire [127:0] ciphertext
);

  localparam [7:0] LAST_ROUND_CONSTANT = 8'h36;

  reg         busy;
  reg [127:0] state;
  reg [127:0] round_key;
  reg [7:0]   round_constant;  // it also counts the rounds

  function [7:0] times_x(input [7:0] value);
    times_x = {value[6:0], 1'b0} ^ (value[7] ? 8'h1b : 8'h00);
  endfunction

  function [31:0] mix_column(input [31:0] column);
    reg [31:0] next_row;
    reg [31:0] pairs;
    begin
      next_row = {column[23:0], column[31:24]};
      pairs = column ^ next_row;
      mix_column = next_row ^ {pairs[15:0], pairs[31:16]} ^
          {times_x(pairs[31:24]), times_x(pairs[23:16]), times_x(pairs[15:8]), times_x(pairs[7:0])};
    end
  endfunction

  wire [127:0] shifted;
  wire [127:0] mixed;
  wire [31:0]  key_term;

  genvar i;
  generate
    for (i = 0; i < 16; i = i + 1) begin : g_byte
      // Byte i is in row i % 4, which ShiftRows turns by that many columns.
      aes_sbox u_sbox (.x(state[127 - 8 * ((i + 4 * (i % 4)) % 16) -: 8]), .y(shifted[127 - 8 * i -: 8]));
    end
    for (i = 0; i < 4; i = i + 1) begin : g_word
      assign mixed[32 * i +: 32] = mix_column(shifted[32 * i +: 32]);
      aes_sbox u_key_sbox (.x(round_key[8 * ((i + 3) % 4) +: 8]), .y(key_term[8 * i +: 8]));
    end
  endgenerate

  wire [31:0]  word0 = round_key[127:96] ^ key_term ^ {round_constant, 24'h0};
  wire [31:0]  word1 = round_key[95:64] ^ word0;
  wire [31:0]  word2 = round_key[63:32] ^ word1;
  wire [31:0]  word3 = round_key[31:0] ^ word2;
  wire [127:0] next_key = {word0, word1, word2, word3};
  wire         last_round = round_constant == LAST_ROUND_CONSTANT;

  always @(posedge clk) begin
    if (busy) begin
      state <= (last_round ? shifted : mixed) ^ next_key;
      round_key <= next_key;
      round_constant <= times_x(round_constant);
    end else if (start) begin
      state <= plaintext ^ key;
      round_key <= key;
      round_constant <= 8'h01;
    end
  end

  always @(posedge clk or negedge rst_n) begin
    if (!rst_n) begin
      busy <= 1'b0;
      done <= 1'b0;
    end else begin
      busy <= busy ? !last_round : start;
      done <= busy && last_round;
    end
  end

  assign ready = !busy;
  assign ciphertext = state;

endmodule
