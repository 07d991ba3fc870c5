#!/usr/bin/env bash
# Every kind of entry is remade after damage, and `keylathe cache` shows, trims and clears them.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

keylathe cache --json >empty.json
expect_json empty.json '.entries == 0 and .bytes == 0 and .limit_bytes == 4 * 1024 * 1024 * 1024'

design small <<'V'
module top(input clk, input [7:0] a, output reg [7:0] y);
  always @(posedge clk) y <= a ^ (y << 1);
endmodule
V
work_into() {
    keylathe synth small --no-opensta -o "$1/cells"
    keylathe synth small --fpga ice40 -o "$1/fpga"
    keylathe explore firmware routine=chacha20 cpu=rv32i bytes=64 -n 3 -o "$1/sweep"
} >/dev/null
work_into cold
cp -r cache sound

entries=$(echo cache/keylathe/*)
[ "$(cd "$entries" && echo *)" = "fpga lowered mapped points routed" ] || fail "kinds: $(ls "$entries")"
truncate -s -10 "$entries"/fpga/*
sed -i '2s/1/0/' "$entries"/routed/*
lowered=("$entries"/lowered/*)
for entry in "$entries"/mapped/*; do
    cp "${lowered[0]}" "$entry"
done
truncate -s 0 "$entries"/lowered/*
for entry in "$entries"/points/*; do
    rm "$entry"
    mkdir "$entry"
done
work_into mended
diff -r cold mended
diff -r -x points sound cache
expect_exit 0 "1 in the cache" keylathe explore firmware routine=chacha20 cpu=rv32i bytes=64 -n 3 -o again

echo mine >cache/keylathe/notes
keylathe cache --json >full.json
# shellcheck disable=SC2016 # the dollar is for jq
expect_json full.json '.entries == $count' --argjson count "$(find "$entries" -type f | wc -l)"
KEYLATHE_CACHE_SIZE=8K keylathe cache --trim --json >trimmed.json
expect_json trimmed.json '.entries > 0 and .bytes <= 8192'
KEYLATHE_CACHE_SIZE=8 expect_exit 2 "a size with a unit" keylathe cache --trim
keylathe cache --clear >cleared.txt
expect_text cleared.txt "Entries  0"
[ "$(find cache -type f)" = cache/keylathe/notes ] || fail "clearing left $(find cache -type f)"
