// A self-checking testbench for @TOP@. From the design folder, run:
//
//   iverilog -o tb.vvp tb/*.v rtl/*.v && vvp -n tb.vvp
//
// It resets the core in mid-block, then runs blocks back to back and checks each result and its
// latency. It prints PASS, or prints FAIL and exits with a non-zero status.

`default_nettype none

module @TOP@_tb;

  localparam BLOCK_BITS = @BLOCK_BITS@;
  localparam KEY_BITS = @KEY_BITS@;
  localparam CYCLES = @CYCLES@;
  localparam KEY_LOAD_CYCLES = @KEY_LOAD_CYCLES@;  // 0 for a core that does not store its keys
  localparam PIPELINED = @PIPELINED@;
  localparam COUNT = @COUNT@;

  reg clk = 1'b0;
  reg rst_n = 1'b0;
  reg start = 1'b0;
  reg key_load = 1'b0;
  reg decrypt = 1'b0;
  reg [KEY_BITS-1:0] key;
  reg [BLOCK_BITS-1:0] block;
  wire ready;
  wire done;
  wire [BLOCK_BITS-1:0] result;

  @TOP@ dut (
    .clk_i(clk),
    .rst_ni(rst_n),
    .start_i(start),
    .key_load_i(key_load),@IF_KEY_LOAD@
    .decrypt_i(decrypt),@IF_UNIFIED@
    .key_i(key),
    .block_i(block),
    .ready_o(ready),
    .done_o(done),
    .block_o(result)
  );

  always #5 clk = ~clk;

  reg [KEY_BITS-1:0] keys [0:COUNT-1];
  reg [BLOCK_BITS-1:0] blocks [0:COUNT-1];
  reg [BLOCK_BITS-1:0] answers [0:COUNT-1];
  reg decrypts [0:COUNT-1];

  integer start_cycles [0:COUNT-1];
  integer cycle = 0;
  integer started = 0;
  integer finished = 0;
  reg key_is_loaded = 1'b0;

  task fail(input [8*48-1:0] reason);
    begin
      $display("FAIL: block %0d, cycle %0d: %0s", finished, cycle, reason);
      $fatal(1);
    end
  endtask

  // Goes to the middle of the next cycle, and checks the outputs there.
  task next_cycle;
    begin
      @(negedge clk);
      cycle = cycle + 1;
      start = 1'b0;
      key_load = 1'b0;
      if (PIPELINED) block = ~block;
      if (finished < started && cycle == start_cycles[finished] + CYCLES) begin
        if (done !== 1'b1) fail("done_o is not high on time");
        if (result !== answers[finished]) begin
          $display("expected %h\ngot      %h", answers[finished], result);
          fail("wrong result");
        end
        finished = finished + 1;
      end else if (done !== 1'b0) begin
        fail("done_o is not low");
      end
    end
  endtask

  task reset_core;
    begin
      rst_n = 1'b0;
      started = 0;
      finished = 0;
      key_is_loaded = 1'b0;
      next_cycle;
      rst_n = 1'b1;
    end
  endtask

  // Blocks in flight must finish under the old key, and may delay the new one.
  task load_key(input [KEY_BITS-1:0] new_key);
    integer deadline;
    begin
      deadline = cycle + KEY_LOAD_CYCLES + (finished < started ? CYCLES : 0);
      key = new_key;
      key_load = 1'b1;
      next_cycle;
      while (ready !== 1'b1 && cycle < deadline) next_cycle;
      key_is_loaded = 1'b1;
    end
  endtask

  task start_block(input integer index);
    begin
      while (!PIPELINED && finished < started) next_cycle;
      if (KEY_LOAD_CYCLES == 0) key = keys[index];
      else if (!key_is_loaded) load_key(keys[index]);
      if (ready !== 1'b1) fail("ready_o is not high on time");
      block = blocks[index];
      decrypt = decrypts[index];
      start = 1'b1;
      start_cycles[started] = cycle;
      started = started + 1;
      // The next key may be loaded at the very edge that starts this block.
      if (KEY_LOAD_CYCLES > 0 && index + 1 < COUNT && keys[index + 1] != key)
        load_key(keys[index + 1]);
      else
        next_cycle;
    end
  endtask

  initial begin
@VECTORS@
    @(posedge clk);
    reset_core;
    start_block(0);
    repeat (CYCLES / 2) next_cycle;
    reset_core;
    while (started < COUNT) start_block(started);
    repeat (CYCLES + 1) next_cycle;
    $display("PASS: %0d blocks, each in %0d cycles", finished, CYCLES);
    $finish;
  end

endmodule

`default_nettype wire
