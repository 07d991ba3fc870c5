#!/usr/bin/env bash
# What merge accepts and what it refuses: stored, moved, incomplete, mixed and forged shards.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/shards.sh
source "$root/tests/support/shards.sh"

# Shards of release 0.1.0 must open in every later one. Never make these files again. The t is SciPy's.
stored=$root/tests/data/shards
expect_exit 2 "with --inputs DIR" keylathe merge "$stored/tvla"
expect_exit 1 "leakage found" keylathe merge "$stored/tvla" --inputs "$stored" --json
expect_json stdout '.traces == 60 and .peak.sample == 1 and (.max_t - 9.43740139 | fabs) < 1e-6'

odd=$'my "traces" \xff.csv'
cp "$stored/traces.csv" "$odd"
cp "$stored/groups.txt" .
test=(tvla --traces "$odd" --groups groups.txt)
expect_equal 3 "${test[@]}"
mv parts good
one=good/tvla-1-of-3.shard two=good/tvla-2-of-3.shard three=good/tvla-3-of-3.shard
expect_exit 1 "leakage found" keylathe merge "$three" "$one" "$two"
cmp stdout whole/stdout
(cd whole && expect_exit 1 "leakage found" keylathe merge ../good)
keylathe "${test[@]}" --seed 1 --shard 2/3 --json >receipt
expect_json receipt '.command == "shard" and .file == "tvla-2-of-3.shard" and (has("leaks") | not)'
expect_exit 1 "leakage found" keylathe merge "$one" tvla-2-of-3.shard "$three"

cp -r whole kept
keylathe "${test[@]}" --shard 1/3 -o kept >/dev/null
diff -r -x '*.shard' whole kept || fail "a shard disturbed the result in its folder"

for place in 0/3 4/3 3 1/0 -1/3 1/3x 1/100001 4294967297/4294967297; do
    expect_exit 2 "--shard takes I/N" keylathe "${test[@]}" --shard "$place"
done
expect_exit 2 "--save-traces writes all" keylathe "${test[@]}" --shard 1/2 --save-traces t.npy
expect_exit 2 "--vcd is about a single run" keylathe tvla core --shard 1/2 --vcd t.vcd
expect_exit 2 "--replay is about a single run" keylathe fault core --shard 1/2 --replay q@1
expect_exit 2 "--after needs --shard" keylathe cpa core --after good

# Sets.
expect_exit 2 "2 of the 3 shards are missing: 2-3" keylathe merge "$one"
expect_exit 2 "shard 2 of 3 is given twice" keylathe merge good tvla-2-of-3.shard
expect_exit 2 "holds no .shard files" keylathe merge whole
expect_exit 2 "groups.txt is not a shard file" keylathe merge groups.txt
mkfifo pipe
expect_exit 2 "not an ordinary file" keylathe merge pipe

# expect_mismatch TEXT COMMAND...: that command's shard does not go with the good ones.
expect_mismatch() {
    rm -rf other
    keylathe "${@:2}" -o other >/dev/null
    expect_exit 2 "they differ in $1" keylathe merge "$one" other "$three"
}
expect_mismatch '--order (none against "2")' "${test[@]}" --order 2 --shard 2/3
expect_mismatch '--seed ("1" against "2")' "${test[@]}" --seed 2 --shard 2/3
expect_mismatch "the number of shards (3 against 4)" "${test[@]}" --shard 2/4
sed '60y/01/10/' "$stored/groups.txt" >groups.txt
expect_mismatch "trace files" "${test[@]}" --shard 2/3
expect_exit 2 "the inputs found now differ in trace files" keylathe merge good
cp "$stored/groups.txt" .

# expect_forgery TEXT FILTER...: the good shards, with shard 1 changed under a sound checksum.
expect_forgery() {
    rm -rf forged
    cp -r good forged
    reseal forged/tvla-1-of-3.shard "${@:2}"
    expect_exit 2 "$1" keylathe merge forged
}
expect_forgery "has shard format 2" sed '1s/1/2/'
expect_forgery 'release ("9" against' sed '2s/"release":"[^"]*"/"release":"9"/'
expect_forgery "calls it shard 7 of 3" sed '2s/"shard":1/"shard":7/'
for flag in output save-traces vcd shard jobs executor; do
    expect_forgery "asks for --$flag" sed '2s/"flags":\[/&["'$flag'","planted.npy"],/'
done
[ ! -e planted.npy ] || fail "a shard made the merge write a file"
expect_forgery "the merge needs pipe" sed '2s/"groups.txt"/"pipe"/'
expect_forgery "record of the call" sed '2s/,"groups.txt"//'
expect_forgery "holds too little" head -c -1
expect_forgery "holds too much" cat - groups.txt
expect_forgery "its first trace is 1, not 0" poke 0 '\x01'
expect_forgery "a segment is missing or out of place" poke 16 '\x02'
expect_forgery "more traces than its segment" poke 31 '\x80'

# A design. Its shards go with a copy elsewhere, but not with a changed one.
cp -r "$root/tests/data/fault_cores" cores
keylathe fault cores/toy_plain.json --shard 1/1 -o faults >/dev/null
(cd "$root/examples/dom-and" && keylathe tvla . -n 256 --shard 1/1 -o "$scratch/from-within" >/dev/null)
expect_exit 0 "" keylathe merge from-within
expect_exit 2 "--inputs takes a folder" keylathe merge faults --inputs moved
mkdir moved
mv cores moved
expect_exit 1 "faults escaped" keylathe merge faults --inputs moved --json
# The payload is as docs/shards.md says: two numbers, and then a hex digit for each fault.
escaped=$(tail -n +3 faults/* | head -c -73 | od -An -v -tx1 -j 16 | tr -cd 3 | wc -c)
expect_json stdout ".escaped == $escaped"
cp faults/* changed.shard
reseal changed.shard poke 16 '\x44'
expect_exit 2 "unknown outcome" keylathe merge changed.shard --inputs moved
expect_exit 2 'command ("tvla" against "fault")' keylathe merge good faults
sed -i 's/} + key/} - key/' moved/cores/fault_cores.v
expect_exit 2 "differ in netlist" keylathe merge faults --inputs moved

# Rounds of an attack.
for ((i = 0; i < 60; i++)); do printf 'ab%030x\n' $((i * 0x0103050709)); done >texts.txt
attack=(cpa --traces "$odd" --plaintexts texts.txt --algorithm aes-128 --model first-hw)
run_shards good-round 2 "${attack[@]}"
expect_exit 2 "another folder" keylathe "${attack[@]}" --shard 1/2 --after good-round -o good-round/
expect_exit 2 "differ in the number of shards" keylathe "${attack[@]}" --shard 1/3 --after good-round
keylathe "${attack[@]}" --shard 1/2 --after good-round -o next >/dev/null
expect_exit 2 "the round (2 against 1)" keylathe merge next good-round/cpa-2-of-2.shard
# After 40 bytes of shifts, a scan has a name of 64, four numbers, and for each key byte 256
# correlations and points.
for forgery in '111 \x01 larger ones' '142 \xff\x7f not finite' '48267 \x7f outside its points'; do
    read -r offset bytes text <<<"$forgery"
    cp good-round/cpa-1-of-2.shard changed.shard
    reseal changed.shard poke "$offset" "$bytes"
    expect_exit 2 "$text" keylathe merge changed.shard good-round/cpa-2-of-2.shard
done
