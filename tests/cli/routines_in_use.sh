#!/usr/bin/env bash
# Generated routines drop into one program of a user's, which QEMU runs and outside tools check.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

count_up() {
    printf '%b' "$(seq 0 $(($1 - 1)) | xargs printf '\\x%02x')"
}

# build_user CPU COMPILER "FLAGS" "ROUTINE OPTION..."...
build_user() {
    local cpu=$1 compiler=$2 flags routine words
    read -ra flags <<<"$3"
    mkdir -p "$cpu"
    for routine in "${@:4}"; do
        read -ra words <<<"$routine"
        keylathe generate firmware routine="${words[0]}" cpu="$cpu" "${words[@]:1}" -o design 2>/dev/null
        cp design/src/* design/support/string.* "$cpu"
    done
    "$compiler" "${flags[@]}" -Os -Wall -Wextra -Wconversion -Werror -ffreestanding -nostdlib \
        -I"$cpu" "$cpu"/*.[cS] "$root"/tests/data/routines/{user.c,start.S} -lgcc -o "$cpu.elf"
}

aes() {
    count_up "$1" | openssl enc -aes-128-ecb -nopad -K "$(count_up 16 | to_hex)" | to_hex
}

# chacha20 BYTES COUNTER, with the counter's low byte first
chacha20() {
    count_up "$1" | openssl enc -chacha20 -K "$(count_up 32 | to_hex)" -iv "$2$(count_up 12 | to_hex)" | to_hex
}

# The last is DSTU 7624's first example.
common=$(aes 32)$(count_up 150 | openssl dgst -sha3-256 -binary | to_hex)81bf1c7d779bac20e1c9ea39b4d2ad06
product=$(python3 -c 'a, b = (int.from_bytes(range(n, n + 32), "little") for n in (0, 32))
print(((2 * a + b) * b).to_bytes(64, "little").hex())')
streams=$(chacha20 151 07000000)$(chacha20 149 fdffffff)

build_user rv32im riscv64-unknown-elf-gcc "-march=rv32im -mabi=ilp32 -Wl,--no-relax,--no-warn-rwx-segments" \
    aes-table aes-bitsliced chacha20 keccak kalyna "bignum operation=karatsuba radix=reduced"
qemu-riscv32 rv32im.elf >results
[ "$(to_hex <results)" = "$common$product$(aes 16)$streams" ] || fail "RV32 gave $(to_hex <results)"

build_user cortex-m4 arm-none-eabi-gcc "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard" \
    aes-bitsliced keccak "kalyna method=constant-time"
qemu-arm -cpu max cortex-m4.elf >results
[ "$(to_hex <results)" = "$common" ] || fail "Cortex-M4 gave $(to_hex <results)"
