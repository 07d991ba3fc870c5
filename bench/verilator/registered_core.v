// On every call, even at a falling clock edge, Verilator evaluates all logic behind an input port.
// Registered inputs spare it that, so that it evaluates each cell once a cycle, as we do.
module registered_core (
  input          clk,
  input          rst_n,
  input          start,
  input  [127:0] key,
  input  [127:0] block,
  output         done,
  output [127:0] result
);
  reg rst_nq, start_q;
  reg [127:0] key_q, block_q;

  always @(posedge clk) begin
    rst_nq <= rst_n;
    start_q <= start;
    key_q <= key;
    block_q <= block;
  end

  `CORE core (
    .clk_i(clk),
    .rst_ni(rst_nq),
    .start_i(start_q),
    .key_i(key_q),
    .block_i(block_q),
    .ready_o(),
    .done_o(done),
    .block_o(result)
  );
endmodule
