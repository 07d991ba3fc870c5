#!/usr/bin/env bash
# ChaCha20, Trivium and SNEIKEN through encrypt and decrypt, on messages of several pieces.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

counting=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
seq -f 'secret %g' 60000 >plain

nonce=${counting:20:24}
chacha=(chacha20 --key "$counting" --iv "$nonce")
openssl enc -chacha20 -K "$counting" -iv "02010000$nonce" -in plain -out expected
for jobs in 1 3; do
    keylathe encrypt "${chacha[@]}" --counter 258 -j $jobs -i plain | cmp - expected
    keylathe decrypt "${chacha[@]}" --counter 258 -j $jobs < <(cat expected) | cmp - plain
    # From a file the refusal comes first. From a pipe, it comes before any keystream repeats.
    late=("${chacha[@]}" --counter $((2 ** 32 - 8192)) -j "$jobs")
    expect_exit 2 "longer than the 524288 bytes of keystream" keylathe encrypt "${late[@]}" -i plain
    [ ! -s stdout ] || fail "output from a file that is too long"
    expect_exit 2 "give each part its own IV" keylathe encrypt "${late[@]}" < <(cat plain)
    head -c 524288 plain | keylathe encrypt "${late[@]}" | cmp - stdout
done
keylathe encrypt "${chacha[@]}" -i plain | cmp - <(openssl enc -chacha20 -K "$counting" -iv "00000000$nonce" <plain)
expect_exit 2 "chacha20 takes 12 bytes" keylathe encrypt chacha20 --key "$counting" --iv "00000000$nonce" -i plain
expect_exit 2 "chacha20 takes 32 bytes" keylathe encrypt chacha20 --key 00 --iv "$nonce" -i plain
expect_exit 2 "from 0 to 4294967295" keylathe encrypt "${chacha[@]}" --counter 4294967296 -i plain
expect_exit 2 "chacha20 takes no --aad" keylathe encrypt "${chacha[@]}" --aad 00 -i plain

# eSTREAM's first vector. A pipe and a file give the same pieces at any -j.
trivium=(trivium --key 80000000000000000000 --iv 00000000000000000000)
[ "$(head -c 8 /dev/zero | keylathe encrypt "${trivium[@]}" | to_hex)" = 38eb86ff730d7a9c ] || fail Trivium
keylathe encrypt "${trivium[@]}" -j 3 -i plain | keylathe decrypt "${trivium[@]}" -j 1 | cmp - plain
expect_exit 2 "trivium takes no --counter" keylathe encrypt "${trivium[@]}" --counter 1 -i plain

expect_exit 0 "for study only" keylathe encrypt sneiken128 --key "${counting:0:32}" --iv "${counting:0:32}" -i /dev/null
[ "$(to_hex <stdout)" = b05117b703b31efa ] || fail "SNEIKEN's first known answer"
for bits in 128 192 256; do
    sneiken=("sneiken$bits" --key "${counting:0:bits/4}" --iv "${counting:0:32}" --aad 0102)
    expect_exit 0 "" keylathe encrypt "${sneiken[@]}" -i plain -o sealed
    expect_exit 0 "" keylathe decrypt "${sneiken[@]}" < <(cat sealed)
    cmp stdout plain
    expect_exit 1 "the tag is wrong" keylathe decrypt "${sneiken[@]}" < <(head -c -1 sealed)
    [ ! -s stdout ] || fail "SNEIKEN released plaintext before its tag"
done
expect_exit 1 "the tag is wrong" keylathe decrypt "${sneiken[@]}" --aad 03 -i sealed -o opened
[ ! -e opened ] || fail "SNEIKEN left a file after a wrong tag"
expect_exit 1 "is the input cut short?" keylathe decrypt "${sneiken[@]}" < <(head -c 7 sealed)

expect_exit 0 "" keylathe speed chacha20 trivium sneiken192 --decrypt --path portable --seconds 0.005 --json
expect_json stdout '.results | length == 3 and all(.mb_per_s > 0 and .path == "portable")'
