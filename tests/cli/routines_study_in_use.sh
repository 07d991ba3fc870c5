#!/usr/bin/env bash
# SNEIK, SPEEDY and R5Sneik drop into one program of a user's, which QEMU runs.
# shellcheck source=../support/routines.sh
source "$(dirname "$0")/../support/routines.sh"

printf '%b' "$(seq 0 255 | xargs printf '\\x%02x')" >counting
counting_bytes() {
    head -c "$1" counting
}

# collect CPU ROUTINE...: their sources, in one folder.
collect() {
    mkdir "$1"
    for routine in "${@:2}"; do
        keylathe generate firmware routine="$routine" cpu="$1" -o design 2>/dev/null
        cp design/src/* design/support/string.* "$1"
    done
}

# run_user CPU QEMU COMPILER FLAG...
run_user() {
    "${@:3}" -Wall -Wextra -Wconversion -Werror -ffreestanding -nostdlib -I"$1" "$1"/*.[cS] \
        "$root"/tests/data/routines/{study_user.c,start.S} -lgcc -o user.elf
    "$2" user.elf >results || fail "part $? failed on $1"
    [ "$(to_hex <results)" = "$expected" ] || fail "$1 gave $(to_hex <results)"
}

expected=
for lengths in 0:0 47:63 48:64 49:65 96:128 151:1; do
    expected+=$(counting_bytes "${lengths%:*}" | keylathe encrypt sneiken128 --key "$(count_up 0 16)" \
        --iv "$(count_up 0 16)" --aad "$(counting_bytes "${lengths#*:}" | to_hex)" 2>/dev/null | tail -c 8 | to_hex)
done
expected+=$(counting_bytes 151 | keylathe hash sneikha384 2>/dev/null | cut -d ' ' -f 1)

collect cortex-m4 sneiken sneikha speedy r5sneik
QEMU_CPU=max run_user cortex-m4 qemu-arm arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os

# QEMU lacks the custom instructions, so macros stand in for them in SNEIKEN's block loops.
collect rv32i-sneik sneiken sneikha
sed -i 's/CUSTOM_INSTRUCTIONS 1/CUSTOM_INSTRUCTIONS 0/' rv32i-sneik/sneik_config.h
run_on_riscv() (
    run_user rv32i-sneik qemu-riscv32 riscv64-unknown-elf-gcc -march=rv32i -mabi=ilp32 -O1 \
        -Wl,--no-relax,--no-warn-rwx-segments
)
run_on_riscv

# A planted fault: a forged message's plaintext stays in the output.
sed -i '/memset(output/d' rv32i-sneik/sneiken.c
expect_exit 1 "part 1 failed" run_on_riscv
