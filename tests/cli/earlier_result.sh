#!/usr/bin/env bash
# A run that meets bad input leaves the result in its -o folder as it was.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cp -r "$root/examples/dom-and" gadget
keylathe tvla gadget -n 256 -o out >/dev/null 2>&1
cp -r out first

# expect_unharmed TEXT COMMAND...
expect_unharmed() {
    expect_exit 2 "$1" keylathe "${@:2}" -o out
    diff -r first out || fail "${*:2} disturbed the result"
}
expect_unharmed "no module or instance path" tvla gadget --module nonesuch
expect_unharmed "cannot read nonesuch.npy" cpa --traces nonesuch.npy --algorithm aes-128
cp "$root"/tests/data/shards/{traces.csv,groups.txt} .
keylathe tvla --traces traces.csv --groups groups.txt --shard 1/1 -o parts >/dev/null
sed -i '60y/01/10/' groups.txt
expect_unharmed "the inputs found now differ" merge parts

echo "Once the run has written there, the earlier result stays aside, and the user is told where."
expect_exit 2 "The earlier result is in out/keylathe-earlier" \
    keylathe tvla gadget -n 256 --vcd out/run.vcd --save-traces traces.csv/t.npy -o out
diff -r first out/keylathe-earlier
