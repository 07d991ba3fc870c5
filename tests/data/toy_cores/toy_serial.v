// A toy cipher that adds or subtracts its key in five cycles. `quirk` plants a fault.
module toy_serial (
  input             clk,
  input             rst_n,
  input             start,
  input             decrypt,
  input      [3:0]  quirk,
  input      [15:0] key,
  input      [15:0] block,
  output            ready,
  output reg        done,
  output            alarm,
  output reg [15:0] result
);
  localparam NEVER_DONE = 1, DONE_STAYS = 2, DONE_AGAIN = 3, NO_RESET = 4, BAD_DECRYPTION = 5,
             FALSE_ALARM = 6, NEVER_READY = 7, RARELY_WRONG = 8, UNEVEN_LATENCY = 9;

  reg [2:0] left;
  reg [7:0] earlier_done;

  assign ready = left == 0 && quirk != NEVER_READY;
  assign alarm = quirk == FALSE_ALARM && left == 2 && block[3:0] == 0;

  always @(posedge clk) begin
    if (start) left <= quirk == UNEVEN_LATENCY && block[0] ? 6 : 4;
    else if (left != 0 && quirk != NEVER_DONE) left <= left - 1;
    earlier_done <= start ? 0 : {earlier_done[6:0], done};
    done <= left == 1 || (quirk == DONE_STAYS && done && !start) ||
            (quirk == DONE_AGAIN && earlier_done[7] && !start);
    // The inputs are read last, so they have to be held.
    if (left == 1) begin
      result <= (decrypt && quirk != BAD_DECRYPTION ? block - key : block + key) ^
                (quirk == RARELY_WRONG && block[11:0] == 12'h555);
    end
    if (!rst_n) begin
      if (quirk != NO_RESET) left <= 0;
      done <= 0;
      earlier_done <= 0;
    end
  end
endmodule
