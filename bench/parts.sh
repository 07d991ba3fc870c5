# shellcheck shell=bash
# Sourced by the benchmarks that have parts.

# run_parts "PART..." [CHOSEN...]: calls the functions of the chosen parts, or of all. It checks the
# names first, since a part can take an hour.
run_parts() {
    local known part
    read -ra known <<<"$1"
    shift
    [ $# -gt 0 ] || set -- "${known[@]}"
    for part in "$@"; do
        if [[ $part == *' '* || " ${known[*]} " != *" $part "* ]]; then
            echo "There is no part '$part'; the parts are: ${known[*]}" >&2
            exit 2
        fi
    done
    for part in "$@"; do
        "$part"
    done
}
