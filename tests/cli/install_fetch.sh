#!/usr/bin/env bash
# The cipher library within another project, by FetchContent from a git URL, with only a C compiler.
# shellcheck source=../support/install.sh
source "$(dirname "$0")/../support/install.sh"

mkdir -p origin/src
cp -r "$root"/{CMakeLists.txt,cmake,include} origin
cp -r "$root"/src/{CMakeLists.txt,crypto} origin/src
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test

link_programs bare git basename sed
build_outside "$root/examples/crypto-library" parent "-DKEYLATHE_REPOSITORY=file://$scratch/origin"
expect_fips_197 parent/encrypt_block
expect_fips_197 parent/encrypt_block_static

# The parent keeps its build type and flags, and installs nothing of ours.
grep -qx 'CMAKE_BUILD_TYPE:STRING=' parent/CMakeCache.txt || fail "a build type was imposed"
! grep -E '^(PKG_CONFIG|CMAKE_CXX_COMPILER|CPACK)' parent/CMakeCache.txt || fail "it looked for more"
has_no_flags() {
    [ "$(grep -cE '^C_(FLAGS|DEFINES) = *$' "$1")" = 2 ]
}
has_no_flags parent/CMakeFiles/encrypt_block.dir/flags.make || fail "flags were imposed"
! has_no_flags parent/_deps/keylathe-build/src/CMakeFiles/keylathe-crypto.dir/flags.make ||
    fail "missed the library's own flags"
quietly bare_cmake --install parent --prefix installed
[ ! -e installed ] || fail "the parent installs $(find installed -type f)"
