# shellcheck shell=bash
# Sourced by the tests of installation, in place of cli.sh.
# shellcheck source=cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

build=$(dirname "$KEYLATHE")
if grep -q '^KEYLATHE_SANITIZE:BOOL=ON' "$build/CMakeCache.txt"; then
    echo "skipped: a build with sanitizers is not for installing"
    exit 77
fi

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$*: $(tail -n 40 "$scratch/log")"
}

# link_programs FOLDER NAME...: makes a PATH that has only those.
link_programs() {
    mkdir -p "$1"
    for name in "${@:2}"; do
        ln -s "$(type -P "$name")" "$1/$name"
    done
}

# What a machine with a C compiler and CMake has. It lacks pkg-config, Ninja and C++.
link_programs bare cmake make cc as ld ar ranlib nm objcopy uname
bare_cmake() {
    env -i "PATH=$scratch/bare" "HOME=$scratch" cmake "$@"
}

# build_outside SOURCE FOLDER [CMAKE FLAG...]: builds a project with only those programs.
build_outside() {
    quietly bare_cmake -S "$1" -B "$2" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DCMAKE_RULE_MESSAGES=OFF \
        "${@:3}"
    quietly bare_cmake --build "$2"
}

# expect_fips_197 COMMAND...: it prints the ciphertext of appendix C.1.
expect_fips_197() {
    [ "$("$@")" = 69c4e0d86a7b0430d8cdb78070b4c55a ] || fail "$* printed $("$@")"
}

needed_libraries() {
    objdump -p "$1" | awk '$1 == "NEEDED" {print $2}' | xargs
}

# files_naming FOLDER TEXT...: the files that hold one of the texts, and the links that lead there.
files_naming() {
    local text
    for text in "${@:2}"; do
        grep -rlF -- "$text" "$1" || true
        find "$1" -lname "$text*"
    done
}

# expect_no_trace FOLDER [PATH...]: nothing names the checkout, the build folder or those paths.
expect_no_trace() {
    local found inner=()
    # A checkout may have a name as common as /src, so this looks for what is inside.
    for found in src include cmake data firmware; do
        inner+=("$root/$found/")
    done
    found=$(files_naming "$1" "${inner[@]}" "$build/" "${@:2}")
    [ -z "$found" ] || fail "these name a folder of the build: $found"
}
