#!/usr/bin/env bash
# Merged shards give every byte and the exit status of one run, for each command and source.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/shards.sh
source "$root/tests/support/shards.sh"

# expect_equal_in_rounds ROUNDS N COMMAND...: so many rounds do it all, and each can be merged.
expect_equal_in_rounds() {
    local round
    expect_equal "${@:2}"
    for ((round = 2; round <= $1; round++)); do
        rm -rf earlier
        mv parts earlier
        head -n 2 earlier/cpa-1-* | grep -q '"more":true' || fail "no work for round $round"
        run_shards parts "${@:2}" --after earlier
        expect_merge_of parts
    done
    head -n 2 parts/cpa-1-* | grep -q '"more":false' || fail "work is left after round $1"
}

cp "$root"/tests/data/tvla/* .

# Gates: blame, pairs, a latency that varies, and a pass.
jq '.inputs[0].value = "1"' design.json >spying.json
expect_equal 3 tvla spying.json -n 9001 --bivariate --samples-per-cycle 3 --seed 7
expect_json merged/result.json '.leaks and (.nets | length) > 0 and (.growth | length) > 10'
jq '.inputs[1].value = "1" | .inputs[2] = {role: "key", ports: ["slow"]}' late.json >dawdling.json
expect_equal 2 tvla dawdling.json -n 2000 --test key --key 000000 --order 3 --noise 0.1
expect_json merged/result.json '.latency.most_cycles > .latency.fewest_cycles'
expect_equal 5 tvla design.json -n 4
expect_json merged/result.json '.leaks | not'

# A design that hangs on one block in thousands fails in the merge as it does alone.
sed 's/done   <= !rst/& \&\& slow[12:0] != 1234/' late.v >rare.v
jq '.sources = ["rare.v"] | .inputs[2].role = "data" | del(.inputs[2].value)' late.json >rare.json
expect_equal 2 tvla rare.json -n 100000 2>warnings
expect_text warnings "this shard ended early"
expect_text merged/status 1
[ ! -e merged/result.json ] || fail "a broken design got a result"

twins=$root/tests/data/fault_cores/toy_twins.json
expect_equal 3 fault "$twins" --sites nets
expect_json merged/result.json '.exhaustive and .escaped > 0 and .detected > 0'
# The merge rests on the shards: one changed outcome shows.
reseal parts/fault-2-of-3.shard poke 16 '\x23'
! (expect_merge_of parts 2>/dev/null) || fail "a changed shard gave the same result"
expect_json merged/result.json '.injected > 0'
expect_equal 4 fault "$twins" --at-once 2 -n 601 --model stuck1

# Firmware.
keylathe generate firmware routine=aes-table -o aes 2>/dev/null
expect_equal 3 fault aes --model flip -n 1001
expect_json merged/result.json '.escaped > 0 and .crashed > 0'
expect_equal 3 tvla aes -n 333 --steps 0:60 --noise 1
expect_json merged/result.json '(.instructions | length) > 0'
attack=(cpa aes -n 60 --steps 20:70 --leakage weight --noise 0.1 --model first-hw)
expect_equal_in_rounds 2 3 "${attack[@]}"
expect_json merged/result.json '.right_bytes > 3 and (.ranks | length) > 5'

# Measured traces: in several files, and shifted so that the alignment has work.
awk 'function draw() { seed = seed * 16807 % 2147483647; return seed / 2147483647 }
BEGIN {
    seed = 1
    for (trace = 0; trace < 700; trace++) {
        shift = trace == 650 ? 6 : trace == 300 ? -5 : trace % 3
        file = "part" (trace < 130 ? 1 : 2) ".csv"
        for (i = 0; i < 40; i++)
            printf "%s%.3f", i ? "," : "", 50 * exp(-(i - 20 - shift) ^ 2 / 9) + draw() >file
        print "" >file
        print trace % 2 >"groups.txt"
        for (i = 0; i < 16; i++) printf "%02x", int(256 * draw()) >"texts.txt"
        print "" >"texts.txt"
    }
}'
files=(--traces part1.csv part2.csv --align-window 12:28 --max-shift 6)
expect_equal 4 tvla "${files[@]}" --groups groups.txt --window 9
expect_json merged/result.json '.settings.alignment | .lowest_shift == -5 and .highest_shift == 6'
expect_equal_in_rounds 1 4 cpa "${files[@]}" --plaintexts texts.txt --algorithm aes-128 --model first-hw
expect_equal_in_rounds 4 2 cpa --traces part1.csv part2.csv --plaintexts texts.txt --samples 10:20 \
    --algorithm kalyna-128-128 --model first-hw --order 2 --window 1 -n 100

# Gates under attack: a round for the traces, one for the search and one for the ranks.
keylathe generate aes width=8 -o core 2>/dev/null
expect_equal_in_rounds 3 2 cpa core -n 300 --cycles 0:20 --no-glitches --model first-hw
