# shellcheck shell=bash
# Sourced by every test in tests/cli. The test runs in an empty scratch folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
KEYLATHE=$(realpath "${KEYLATHE:-$root/build/keylathe}")
reference_data=$(realpath -m "${KEYLATHE_REFERENCE_DATA:-$root/../shared}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

keylathe() {
    "$KEYLATHE" "$@"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Skips the whole test when the reference data is absent.
need_reference_data() {
    if [ ! -d "$reference_data" ]; then
        echo "skipped: no reference data in $reference_data; set KEYLATHE_REFERENCE_DATA"
        exit 77
    fi
}

# expect_exit STATUS TEXT COMMAND...: the command exits with STATUS, and says TEXT on standard
# error. Its output stays in $scratch/stdout and $scratch/stderr.
expect_exit() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$@" >"$scratch/stdout" 2>"$scratch/stderr" || status=$?
    [ "$status" = "$wanted" ] || fail "$* exited with $status, not $wanted: $(cat "$scratch/stderr")"
    [ -z "$text" ] || expect_text "$scratch/stderr" "$text"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "expected '$2' in $1: $(head -c 2000 "$1")"
}

# expect_json FILE FILTER [JQ ARGUMENT...]: the jq filter is true of the file.
expect_json() {
    jq -e "${@:3}" "$2" "$1" >/dev/null || fail "$2 does not hold of $1: $(head -c 2000 "$1")"
}

# The bytes of standard input as one word of hex digits.
to_hex() {
    od -An -v -tx1 | tr -d ' \n'
}

# eventually COMMAND...: waits until the command succeeds, for two minutes at most.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "waited in vain for: $*"
        sleep 0.1
    done
}

# A process that has ended but is not yet reaped has no command line.
has_ended() {
    ! grep -qs . "/proc/$1/cmdline"
}
