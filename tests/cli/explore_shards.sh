#!/usr/bin/env bash
# explore --shard and merge give the files of a whole sweep, and refuse shards of another.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

sweep=(explore trivium "bits=1,2,4" -n 8 --assess --traces 100 --faults 100 --where 'cycles>0'
    --where 'area_kge<1000')
keylathe "${sweep[@]}" -o whole >whole.txt 2>stderr

# make_shards FOLDER COUNT WORD...
make_shards() {
    for number in $(seq "$2"); do
        expect_exit 0 "" keylathe "${@:3}" --shard "$number/$2" -o "$1"
    done
}

for count in 4 2; do
    make_shards "in-$count" "$count" "${sweep[@]}"
    expect_exit 0 "" keylathe merge "in-$count" -o "merged-$count"
    diff -r whole "merged-$count" || fail "the files from $count shards differ"
    cmp whole.txt stdout || fail "the table from $count shards differs"
done

expect_exit 2 "is missing: 2" keylathe merge in-2/explore-1-of-2.shard
expect_exit 0 "1 point," keylathe explore trivium bits=4,2,1 "${sweep[@]:3}" --shard 2/2 -o other
expect_exit 2 "differ in points" keylathe merge in-2/explore-1-of-2.shard other

echo "A file that an option names is part of the sweep. Shards beyond the points measure nothing."
cp "$root/examples/kalyna-sboxes.txt" mine.txt
expect_exit 0 "" keylathe explore kalyna arch=compact width=8 sboxes=mine.txt --shard 2/3 -o own
echo >>mine.txt
expect_exit 0 "" keylathe explore kalyna arch=compact width=8 sboxes=mine.txt --shard 3/3 -o own
expect_exit 2 "the options' files" keylathe merge own

echo "A point that crashes fails its shard, for the scheduler to see, and the merge says why."
mkdir faulty
# shellcheck disable=SC2016 # the script expands them
printf '#!/bin/sh\n[ "$1" != -V ] || exec %q -V\nkill -SEGV $$\n' "$(command -v yosys)" >faulty/yosys
chmod +x faulty/yosys
XDG_CACHE_HOME=$scratch/cache PATH=$scratch/faulty:$PATH \
    expect_exit 3 "#2 bits=2" keylathe "${sweep[@]}" --shard 2/2 -o in-2
expect_exit 3 "1 of 3 points failed" keylathe merge in-2 -o crashed
expect_json crashed/results.json '[.points, .excluded | map(.number)] == [[1, 3], [2]]'
