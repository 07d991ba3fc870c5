#!/usr/bin/env bash
# A missing optional tool disables only its own commands, and doctor says which.
# install_package.sh runs a sweep with as few tools.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# The command stands apart from its runners, and PATH has only what synthesis needs.
mkdir bin tools
cp "$KEYLATHE" bin
add_tools() {
    for name in "$@"; do
        ln -s "$(type -P "$name")" tools
    done
}
add_tools yosys yosys-abc
lean() {
    PATH=$scratch/tools bin/keylathe "$@"
}

expect_exit 0 "" lean doctor
expect_text stdout "This disables: --fpga ice40"
lean doctor --json >doctor.json
expect_json doctor.json '[(.programs + .runners)[] | select(.found) | .name] == ["yosys", "abc"]'
expect_json doctor.json 'all((.programs + .runners + .libraries)[]; .needed_for | length > 0)'

masked_and=$root/examples/dom-and
keylathe generate firmware routine=aes-reference cpu=cortex-m4 -o arm 2>/dev/null
expect_exit 0 "" lean generate kalyna arch=compact width=8 -o core
expect_exit 0 "" lean synth "$masked_and" --no-opensta
expect_exit 0 "" lean tvla "$masked_and" -n 500
expect_exit 1 "escaped" lean fault "$masked_and"
expect_exit 0 "" lean verify arm -n 1
expect_exit 1 "leak" lean tvla arm -n 100 --steps 0:200
expect_exit 0 "" lean hash sha3-256 doctor.json

# expect_disabled NAME USE ARGUMENT...: doctor says that NAME's absence disables USE, and the
# command gives the remedy that doctor gives.
expect_disabled() {
    local finding
    finding=$(jq --arg name "$1" '(.programs + .runners)[] | select(.name == $name)' doctor.json)
    expect_text <(jq -r .needed_for <<<"$finding") "$2"
    expect_exit 3 "$(jq -r '.remedy | match("package [^ ,]+").string' <<<"$finding")" lean "${@:3}"
}

keylathe generate firmware routine=aes-reference cpu=avr -o avr 2>/dev/null
keylathe generate soc -o system 2>/dev/null
expect_disabled opensta "synth without --no-opensta" synth "$masked_and"
expect_disabled nextpnr "--fpga ice40" synth "$masked_and" --fpga ice40
expect_disabled riscv-gcc "generate soc" generate soc -o no
expect_disabled arm-gcc Cortex-M generate firmware routine=aes-reference cpu=cortex-m4 -o no
expect_disabled avr-gcc AVR explore firmware routine=aes-reference cpu=avr
expect_disabled simavr AVR verify avr -n 1
expect_disabled unicorn "verify --unicorn" verify arm -n 1 --unicorn

# Where a command needs several, each is asked for in turn.
expect_disabled icarus "soc --simulator icarus" soc system --simulator icarus
add_tools iverilog
expect_disabled vvp "soc --simulator icarus" soc system --simulator icarus
for name in verilator make g++; do
    expect_disabled $name soc soc system
    add_tools $name
done
for tool in graywolf:graywolf opensta:sta qrouter:qrouter magic:magic netgen:netgen-lvs; do
    expect_disabled "${tool%:*}" layout layout "$root/examples/dom-sbox"
    add_tools "${tool#*:}"
done
expect_disabled sbatch "--executor slurm" explore kalyna arch=compact width=8 -n 5 --executor slurm -o on_cluster
