#!/usr/bin/env bash
# Inputs beyond the limits of docs/limits.md are refused quickly, and large ones within them take
# time in line with their size.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Processor time does not depend on what else the machine does.
quickly() {
    ulimit -t 3
    keylathe "$@"
}

# refused TEXT ARGUMENT...
refused() {
    (expect_exit 2 "$1" quickly "${@:2}")
}

# repeat COUNT FORMAT: each %d in the format is the number of the copy, from 0.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 0; i < count; i++) printf format, i, i }'
}

# design MEMBERS [TOP]: writes design.json, with further members from standard input.
design() {
    echo "{\"format\": 1, \"top\": \"${2:-top}\", \"sources\": [\"top.v\"], $1 $(cat)}" >design.json
}
touch top.v
no_signals='"inputs": [], "outputs": [],'

# Endless and oversized files.
design '"inputs": [], "outputs": []' </dev/null
refused "/dev/zero:1: a NUL byte" synth . --liberty /dev/zero
refused "/dev/zero:1: a NUL byte" synth /dev/zero
refused "/dev/zero:1: a NUL byte" optimise xor /dev/zero
refused "not a regular file" traces /dev/zero
refused "over 16 MiB, which is the limit" synth <(yes)
truncate -s 3G huge
refused "over 2048 MiB, which is the limit" synth . --liberty huge
refused "over 64 MiB, which is the limit" optimise xor huge
echo '{"format": 1, "elf": "huge", "cpu": "rv32i", "entry": {"function": "f", "arguments": ["a"]},
    "buffers": [{"name": "a", "role": "state", "bytes": 4}]}' >firmware.json
refused "over 256 MiB, which is the limit" verify firmware.json
ln -s huge zeros.trs
refused "limit of 1024 tags" traces zeros.trs

# Bombs. Joined gzip files are one file.
head -c 4M /dev/zero | tr '\0' ' ' | gzip >piece.gz
for _ in {1..500}; do echo piece.gz; done | xargs cat >bomb.gz
refused "over 500 times its size" synth . --liberty bomb.gz
refused "over 500 times its size" traces bomb.gz
/usr/bin/python3 - <<'END'
import zipfile
with zipfile.ZipFile("bomb.npz", "w", zipfile.ZIP_BZIP2) as archive:
    archive.writestr("traces.npy", bytes(1 << 20))
END
refused "over 1032 times its size" traces bomb.npz

# Declared shapes.
printf '\x93NUMPY\x01\x00\x76\x00%-118s' \
    "{'descr': '|i1', 'fortran_order': False, 'shape': (1, 3000000000)}" >long.npy
truncate -s +3000000000 long.npy
refused "and the limit is 100000000" traces long.npy
(quickly traces long.npy --samples 2999999990: >/dev/null)
repeat 4097 1 >wide.txt
refused "the limit is 4096" optimise xor wide.txt

# Nesting.
repeat 2049 [ >deep.json
refused "deeper than the limit of 2048" synth deep.json
repeat 40 'library (a) {' >deep.lib
refused "beyond the limit of 32" synth . --liberty deep.lib
echo 'library (a) { capacitive_load_unit (1e9, pf); }' >units.lib
refused "beyond the limit, a factor of 1e+08" synth . --liberty units.lib

# Counts and widths in design.json.
design "$no_signals" <<<'"cycles": 100000001'
refused "from 0 to 100000000" synth .
design "$no_signals" <<<"\"buses\": [$(repeat 64 '0,') 0]"
refused "65 entries, and the limit is 64" synth .
design "$no_signals" <<<"\"steps\": [$(repeat 100000 '0,') 0]"
refused "and the limit is 100000" synth .
design '"inputs":' <<<"[$(repeat 4096 '0,') 0]"
refused "and the limit is 4096" synth .
design '"inputs":' <<<"[{\"role\": \"key\", \"ports\": [$(repeat 256 '"k%d",') \"k\"]}]"
refused "257 shares, and the limit is 256" synth .
design '"inputs":' <<<"[{\"role\": \"key\", \"bits\": 1048576, \"values\": [$(repeat 8 '"k%d",') \"k\"]}]"
refused "the limit of 8388608 bits" synth .
design "$no_signals" <<<"\"steps\": [{\"do\": \"wait\", \"port\": \"a\", \"value\": \"$(repeat 300001 1)\"}]"
refused "the limit of 300000 characters" synth .
design "$no_signals" <<<"\"steps\": [$(repeat 3 '{"do": "idle", "cycles": 99999999},') {\"do\": \"idle\"}]"
refused "more cycles than the limit of 250000000" synth .
echo 'module top (input c, d, output y); assign y = d; endmodule' >top.v
design '"clock": "c", "inputs": [{"role": "data", "values": ["v"], "bits": 1048576}], "outputs": [],
    "buses": [{"protocol": "stream", "ports": {"in_data": "d"}}],' <<<'"steps": [{"do": "write", "value": "v"}]'
refused "more words than the limit of 1000000" tvla .

refused "more combinations than the limit of 100000" explore aes arch=pipelined size=all function=all \
    sbox=all bus=all keys=stored,lut lut=all goal=all stages="$(seq -s, 128)"

# hierarchy LEVELS COPIES BITS: each module holds that many of the next, and the last has BITS gates.
hierarchy() {
    local level ports="(input [$3-1:0] a, b, output [$3-1:0] y);"
    for ((level = 0; level < $1; level++)); do
        echo "module m$level $ports wire [$3-1:0] t; m$((level + 1)) u (a, b, t);"
        if [ "$2" = 2 ]; then echo "m$((level + 1)) v (t, b, y);"; else echo "assign y = t;"; fi
        echo endmodule
    done >top.v
    echo "module m$1 $ports assign y = a ^ b; endmodule" >>top.v
    design '"inputs": [], "outputs": []' m0 </dev/null
}
hierarchy 256 1 1
refused "deeper than the limit of 256" synth .
hierarchy 40 2 1
refused "more instances in all than the limit of 20000000" synth .
hierarchy 20 2 32
refused "more cells and instances than the limit of 20000000" synth .

# Each of these has its fault at the very end, and runs out of time if reading is quadratic.
design "$no_signals" <<<"\"steps\": [$(repeat 50000 '{"do": "idle"},\n') 0]"
refused "design.json:50000: a step is an object" synth .
design '"inputs": [], "outputs": []' </dev/null
heading='library (a) { capacitive_load_unit (1, pf); nom_voltage : 1;'
tie='cell (c%d) { area : 1; pin (Y) { direction : output; function : 1; } }\n'
echo "$heading $(repeat 40000 "$tie") }" >long.lib
refused "no usable inverter" synth . --liberty long.lib
echo "$heading cell (a) { pin (Y) { direction : output; function : 1; }
    $(repeat 17 'leakage_power () { related_pg_pin : v%d; }') } }" >rails.lib
refused "more supply rails than the limit of 16" synth . --liberty rails.lib
repeat 100000 'tracefile%d = c%d.cfg\n' >long.cwp
refused "cannot read c0.cfg" traces long.cwp
echo "$(repeat 100000 '[1] 1 ') (" >long.txt
refused "ends inside brackets" optimise xor long.txt
printf '%s\n' "$(repeat 50000 's%d,')" "$(repeat 50000 '1,')" >wide.csv
refused "no one column 'absent'" traces wide.csv --keys @absent
