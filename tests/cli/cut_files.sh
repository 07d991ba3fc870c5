#!/usr/bin/env bash
# Tools end with 0 after a failed write. What they cut short, or left a gap in, is never used.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

design small <<'V'
module top(input clk, input [7:0] a, output reg [3:0] y);
  always @(posedge clk) y <= a[7:4] & ~a[3:0] | y >> 1;
endmodule
V
for tool in yosys yosys-abc; do
    fake_tool $tool <<'S'
$real "$@" || exit
[ ! -e "$SPOILT" ] || sed -i "$EDIT" "$SPOILT"
S
done

# expect_refused FILE SED_SCRIPT KIND [FLAG...]: the edit is noticed, and no entry of that kind made.
expect_refused() {
    SPOILT=$1 EDIT=$2 expect_exit 3 "/$1, as when the disk" with_fakes keylathe synth small "${@:4}"
    [ -z "$(find cache -type f -path "*/$3/*" 2>/dev/null)" ] || fail "a spoilt $1 was cached"
}

# shellcheck disable=SC2016 # sed's last line
lose_end='$d'
expect_refused design.il "$lose_end" lowered
expect_refused unit.json "$lose_end" lowered
expect_refused mapped0.blif "$lose_end" mapped
expect_refused mapped0.blif '0,/^\.gate/{//d}' mapped
expect_refused netlist.v '0,/^ *\.I2(/{//d}' fpga --fpga ice40

echo "A limit on file sizes is a full disk too."
limited() (
    ulimit -f "$1"
    keylathe "${@:2}"
)
expect_exit 3 "File too large" limited 4 generate trivium -o core
[ ! -e core/design.json ] || fail "a design was left half written"

echo "What a search found is saved elsewhere, if its place is taken."
printf '1 1 0\n0 1 1\n' >tiny.txt
mkdir -p found/xor_network.xor
expect_exit 3 "kept for a week" keylathe optimise xor tiny.txt -o found
expect_text "$(sed -n 's/.*for a week as //p' stderr)" "keylathe optimise xor"

echo "Standard output that is full costs no file."
keylathe synth small --no-opensta -o whole >/dev/null
expect_exit 3 "cannot write the output" bash -c '"$@" >/dev/full' - "$KEYLATHE" synth small --no-opensta -o out
diff -r out whole
