#!/usr/bin/env bash
# One point of a sweep crashes, is interrupted, is killed or is wrong; the other is never lost.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/faulty_yosys.sh
source "$root/tests/support/faulty_yosys.sh"
mkdir tmp
export XDG_CACHE_HOME=$scratch/cache TMPDIR=$scratch/tmp

sweep=("$KEYLATHE" explore kalyna arch=compact "width=8,16" -n 64 -j 2 -o out)

# stop_sweep SIGNAL STATUS: signals the sweep once one point is done and the other hangs.
stop_sweep() {
    local status=0 sweep_process processes process
    rm -f hanging stderr
    FAULT=hang "${sweep[@]}" >stdout 2>stderr &
    sweep_process=$!
    eventually test -s hanging
    eventually grep -qE "width=8: ok|1 in the cache" stderr
    kill "-$1" "$sweep_process"
    wait "$sweep_process" || status=$?
    [ "$status" = "$2" ] || fail "SIG$1 gave status $status: $(cat stderr)"
    read -ra processes <hanging
    for process in "${processes[@]}"; do
        eventually has_ended "$process"
    done
}

echo "kill -9 leaves nothing running, and earlier results as they were."
mkdir out
echo '"earlier"' >out/results.json
stop_sweep KILL 137
expect_json out/results.json '. == "earlier"'

echo "The next run resumes, and Ctrl-C writes what is finished."
stop_sweep INT 130
expect_text stderr "1 in the cache, 1 to measure"
expect_json out/results.json '[.points[].status] == ["ok", "interrupted"] and (.complete | not)'
expect_text out/report.html "This sweep was interrupted"

echo "A point that is killed loses only itself."
FAULT="kill" expect_exit 3 "#2 compact width=16: killed by signal 9" "${sweep[@]}"
expect_json out/results.json '[.points[] | .verified, .pareto] == [true, true, false, false]'
expect_text out/results.csv "killed by signal 9"
expect_text out/report.html "killed by signal 9"
FAULT="kill" expect_exit 3 "1 of 2 points failed" "${sweep[@]}" --where 'area_kge<1000'
expect_json out/results.json '[.points, .excluded | map(.number)] == [[1], [2]]'
expect_text out/report.html "killed by signal 9"

echo "A wrong netlist is never on the front. It spoils the synthesis cache, so it gets a copy."
cp -r cache spoiled
for _ in first again; do
    XDG_CACHE_HOME=$scratch/spoiled FAULT=invert expect_exit 1 "1 to measure" "${sweep[@]}"
    expect_json out/results.json '.points[1] | .status != "ok"
        and [.verified, .pareto, .pareto_throughput] == [false, false, false]'
done

echo "Without the fault, the failed point is tried again."
expect_exit 0 "1 in the cache, 1 to measure" "${sweep[@]}"
expect_json out/results.json '.complete and all(.points[]; .status == "ok" and .verified)'
[ -z "$(ls -A tmp)" ] || fail "scratch folders were left: $(ls tmp)"
