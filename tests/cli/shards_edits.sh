#!/usr/bin/env bash
# A set of traces that is too large to digest whole, and changes in one place between shards.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/shards.sh
source "$root/tests/support/shards.sh"

# make_npy FILE ROWS COLUMNS: bytes from standard input, after a header of 128.
make_npy() {
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n' \
        "{'descr': '|u1', 'fortran_order': False, 'shape': ($2, $3), }" >"$1"
    head -c $(($2 * $3)) >>"$1"
}

# set_byte FILE INDEX BYTE
set_byte() {
    printf '%b' "$3" | dd of="$1" bs=1 seek=$((128 + $2)) conv=notrunc status=none
}

# Of 600 traces the digest takes every second or third, and leaves out traces 1 and 598.
samples=8200
make_npy t.npy 600 "$samples" < <(seq 1000000)
make_npy t.groups.npy 600 1 < <(yes | tr 'y\n' '\0\1')
test=(tvla --traces t.npy)
expect_equal 2 "${test[@]}"
mkdir original
cp -p t.npy t.groups.npy original
expect_exit "$(cat whole/status)" "" keylathe merge parts --inputs original

echo "A changed sample shows, though the size and the time of modification are as before."
set_byte t.npy $((598 * samples)) '\xff'
touch -r original/t.npy t.npy
keylathe "${test[@]}" --shard 1/2 -o parts >/dev/null
expect_exit 2 "the traces of parts/tvla-2-of-2.shard have changed" keylathe merge parts
keylathe "${test[@]}" --shard 2/2 -o parts >/dev/null
outcome whole "${test[@]}"
expect_merge_of parts

echo "So does a changed group, in a file that no flag names."
set_byte t.groups.npy 1 '\x00'
expect_exit 2 "the traces of parts/tvla-1-of-2.shard have changed" keylathe merge parts

echo "Each shard of an attack reads all traces. One of many shards has little else to do."
make_npy texts.npy 600 16 < <(seq 10000)
attack=(cpa --traces t.npy --plaintexts texts.npy --algorithm aes-128 --model first-hw)
keylathe "${attack[@]}" --shard 1/500 -o attack >/dev/null
set_byte t.npy "$samples" '\xff'
keylathe "${attack[@]}" --shard 2/500 -o attack >/dev/null
expect_exit 2 "they differ in the traces' checksum" keylathe merge attack
