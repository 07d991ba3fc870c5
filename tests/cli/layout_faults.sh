#!/usr/bin/env bash
# The layout's tools exit with 0 after failing. Each failure planted here must still be caught.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

design=$root/tests/data/layout
mkdir kept
export TMPDIR=$scratch/kept

# with_faulty TOOL NAME=VALUE...: lays the design out, with a stand-in for the tool.
with_faulty() {
    local folder
    folder=$(mktemp -d)
    ln -s "$root/tests/support/faulty_layout_tool.sh" "$folder/$1"
    env "REAL_TOOL=$(command -v "$1")" "PATH=$folder:$PATH" "${@:2}" \
        "$KEYLATHE" layout "$design" -j 1 --json -o out
}

expect_exit 3 "graywolf failed (it did not finish)" with_faulty graywolf "BEFORE=exit 0"
expect_exit 3 "did not place every cell" with_faulty graywolf "AFTER=sed -i 3d chip.pl1"

expect_exit 3 "qrouter failed (it did not finish)" with_faulty qrouter "BEFORE=exit 0"
expect_exit 1 "found no way for" with_faulty qrouter "BEFORE=sed -i 's/^layers 6/layers 1/' route.tcl"
expect_exit 3 "does not hold the cells" with_faulty qrouter \
    "AFTER=sed -i 's/ DFFNEGX1 / DFFPOSX1 /' routed.def"
expect_exit 3 "lacks the wires of a net" with_faulty qrouter \
    "AFTER=sed -i '0,/^+ ROUTED/s//;/' routed.def"
expect_exit 3 "trees are damaged" with_faulty qrouter "AFTER=sed -i '1s/)[ )]*\$//' routed.rc"

expect_exit 3 "sta failed (it reported no slack)" with_faulty sta "BEFORE=exit 0"
expect_exit 3 "sta failed (Warning" with_faulty sta \
    "BEFORE=sed -i 's/^.D_NET clk_/*D_NET lost_/' chip.spef"

# Hold violations that the estimate missed are repaired after routing. Heavier wires cost slack.
expect_exit 0 "routing again" with_faulty sta \
    "BEFORE=[ -e routed.def ] || sed -i 's/^set margin .*/set margin -1/' slack.tcl"
expect_json stdout '.hold_slack_ns >= 0 and .added_buffers.hold > 0 and .lvs_match'
slack=$(jq .setup_slack_ns stdout)
expect_exit 0 "" with_faulty sta "BEFORE=sed -i 's/^.C_UNIT 1 PF/*C_UNIT 10 PF/' chip.spef"
expect_json stdout ".setup_slack_ns < $slack - 0.05"

expect_exit 3 "magic failed (it did not finish)" with_faulty magic "BEFORE=exit 0"
[[ ! -e out/result.json && ! -e out/chip.gds ]] || fail "an earlier layout passes for this one"
expect_json out/keylathe-earlier/result.json .lvs_match
expect_exit 3 "missed a planted rule violation" with_faulty magic \
    "BEFORE=sed -i 's/.drc listall why./{}/' check.tcl"
expect_exit 3 "GDS is cut short" with_faulty magic "AFTER=truncate -s -4 chip.gds"
expect_exit 3 "it gave no verdict" with_faulty netgen-lvs "BEFORE=exit 0"

# A sliver of metal breaks a rule, and changes no connection.
sliver='s/^END SPECIALNETS/- sliver + ROUTED metal5 10 ( 100 100 ) ( 600 * ) ;\n&/'
expect_exit 1 "design rules are broken" with_faulty magic "BEFORE=sed -i '$sliver' chip.def"
expect_json stdout '.drc_errors > 0 and .lvs_match and .passed == false'
expect_text out/drc.txt "Metal5 width"

# A rail is joined to the metal within a flop, which neither Magic nor Netgen sees.
read -r x y < <(awk '/ DFFPOSX1 .* N ;/ { print $7 + 40, $8; exit }' out/chip.def)
short="s/^END SPECIALNETS/- gnd + ROUTED metal1 40 ( $x $y ) ( * $((y + 150)) ) ;\\n&/"
expect_exit 1 "design rules are broken" with_faulty magic "BEFORE=sed -i '$short' chip.def"
expect_text out/drc.txt "Metal1 touches the metal within"

# One via is lost; then the supply of one row; then two outputs change places.
expect_exit 1 "differs from the netlist" with_faulty qrouter \
    "AFTER=sed -i '0,/ M2_M1/s///' routed.def"
expect_json stdout '.lvs_match == false'
expect_exit 1 "differs from the netlist" with_faulty magic \
    "BEFORE=sed -i '/NEW metal1 60 ( 400 1850 )/d' chip.def"
one=$(grep -o -m 1 'NET gated_1_[0-9_]*' out/chip.def | cut -d ' ' -f 2)
other=$(grep -o -m 1 'NET gated_2_[0-9_]*' out/chip.def | cut -d ' ' -f 2)
expect_exit 1 "differs from the netlist" with_faulty netgen-lvs \
    "BEFORE=sed -i 's/$one/swap/g; s/$other/$one/g; s/swap/$other/g' chip.spice"

# A missing tool is named before any runs.
mkdir few
for tool in yosys yosys-abc graywolf sta qrouter magic; do
    ln -s "$(command -v "$tool")" few
done
expect_exit 3 "install the Debian package netgen-lvs" env "PATH=$scratch/few" \
    "$KEYLATHE" layout "$design"
