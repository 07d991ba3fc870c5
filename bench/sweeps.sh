# shellcheck shell=bash
# Sourced by the benchmarks that tabulate sweeps of a core. They use the user's synthesis cache.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=parts.sh
source bench/parts.sh
scripts/packages build run bench
scripts/build

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A benchmark of another core sets this.
cipher=kalyna

# The paper's units before its reduction techniques.
# shellcheck disable=SC2034 # for the scripts that source this
plain_units=(adder=generic sbox=table mix=naive)

# sweep ARGUMENT...: prints the JSON list of the points of `explore`.
sweep() {
    build/keylathe explore "$cipher" "$@" --json -o "$scratch/sweep" | jq .points
}

# table TITLE HEADING...
table() {
    printf '\n%s\n\n|' "$1"
    printf ' %s |' "${@:2}"
    printf '\n|'
    printf -- '---|%.0s' "${@:2}"
    printf '\n'
}

# rows FILTER: for each list of cells that the jq filter gives, prints a row. The filter may use
# `digits(N)` to round to N decimals, and `figures` for a point's area, latency and energy.
rows() {
    jq -r 'def digits(n): pow(10; n) as $scale | . * $scale | round / $scale;
        def figures: (.area_kge | digits(1)), (.latency_ns | digits(0)), (.energy_pj / 1000 | digits(2));'"
        $1"' | "| " + (map(tostring) | join(" | ")) + " |"'
}

# core OPTION...: generates a core into $scratch/core.
core() {
    build/keylathe generate "$cipher" "$@" -o "$scratch/core" 2>/dev/null
}

# assess COMMAND ARGUMENT...: prints the JSON result of a check on that core, passed or not, with
# the seconds that it took. A check that fails without a result ends the benchmark.
assess() {
    local began=$SECONDS
    build/keylathe "$1" "$scratch/core" "${@:2}" --json >"$scratch/result.json" 2>"$scratch/log" ||
        { [ $? = 1 ] && [ -s "$scratch/result.json" ]; } || { cat "$scratch/log" >&2 && exit 2; }
    jq ".seconds = $((SECONDS - began))" "$scratch/result.json"
}
