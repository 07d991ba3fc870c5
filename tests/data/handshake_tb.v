// Runs two blocks with start_i high throughout, then idles while the ports keep changing. It counts
// how often the inputs of the adder and of the round function change, in a block and in idling.
// Define ADDER and ROUND as those inputs, and CYCLES as the latency.
module handshake_tb;
  reg clk = 0;
  reg rst_n = 0;
  reg start = 0;
  reg [127:0] key = 0;
  reg [127:0] block = 0;
  wire ready, done;
  wire [127:0] result;

  kalyna_core dut (
    .clk_i(clk), .rst_ni(rst_n), .start_i(start), .key_i(key), .block_i(block),
    .ready_o(ready), .done_o(done), .block_o(result)
  );

  always #5 clk = ~clk;

  reg [255:0] adder_before, round_before;
  integer adder_changes, round_changes;
  always @(posedge clk) begin
    adder_changes = adder_changes + (adder_before !== `ADDER);
    round_changes = round_changes + (round_before !== `ROUND);
    adder_before = `ADDER;
    round_before = `ROUND;
  end

  task run_block;
    begin
      adder_changes = 0;
      round_changes = 0;
      key = 128'h000102030405060708090a0b0c0d0e0f;
      block = 128'h101112131415161718191a1b1c1d1e1f;
      start = 1;
      repeat (`CYCLES - 1) begin
        @(negedge clk);
        if (ready !== 0 || done !== 0) $fatal(1, "ready or done in mid-block");
      end
      @(negedge clk);
      if (done !== 1 || result !== 128'h81bf1c7d779bac20e1c9ea39b4d2ad06) $fatal(1, "wrong result");
    end
  endtask

  initial begin
    @(posedge clk);
    @(negedge clk) rst_n = 1;
    repeat (2) run_block;
    $write("{\"adder\": %0d, \"round\": %0d, ", adder_changes, round_changes);
    start = 0;
    repeat (20) @(negedge clk);
    adder_changes = 0;
    round_changes = 0;
    repeat (10) @(negedge clk) {key, block} = {8{$random}};
    $display("\"idle\": %0d}", adder_changes + round_changes);
    $finish;
  end
endmodule
