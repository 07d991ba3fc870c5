#!/usr/bin/env bash
# `cmake --install`, staged and then moved, as other projects use it.
# shellcheck source=../support/install.sh
source "$(dirname "$0")/../support/install.sh"

# By component, so that the install_manifest.txt of a real installation stays.
for component in keylathe runners; do
    DESTDIR=$scratch/stage quietly cmake --install "$build" --prefix /opt/first-place --component $component
done
prefix="$scratch/moved here"
mv stage/opt/first-place "$prefix"
[ -z "$(find stage -type f)" ] || fail "outside the prefix: $(find stage -type f)"
lib=$(dirname "$(find "$prefix" -name libkeylathe.a)")
export PKG_CONFIG_LIBDIR=$lib/pkgconfig

expect_no_trace "$prefix" /opt/first-place "$scratch"
mkdir planted
echo "$root/src/base/file.c" >planted/file
ln -s "$build/keylathe" planted/link
[ "$(files_naming planted "$root/src/" "$build/" | wc -l)" = 2 ] || fail "missed a planted path"

# Exactly what the headers declare is global. GCC lists the functions, and the constants are extern.
declared() {
    printf '#include "%s"\n' "$@" | gcc -x c -fsyntax-only -aux-info declared.txt "-I$prefix/include" -
    {
        sed -nE 's/.*\*\/ extern [^(]*\b(kl_\w+) \(.*/\1/p' declared.txt
        sed -nE 's/^extern const \w+ (kl_\w+);.*/\1/p' "$@"
    } | sort -u
}
global_symbols() {
    nm --defined-only "$@" | awk 'NF == 3 {print $3}' | sort -u
}
mapfile -t crypto_headers < <(find "$prefix/include" -name '*.h' ! -name toolkit.h)
declared "${crypto_headers[@]}" >keylathe-crypto.declared
declared "$prefix/include/keylathe/toolkit.h" >keylathe.declared
for name in keylathe-crypto keylathe; do
    diff $name.declared <(global_symbols -D "$lib/lib$name.so") || fail "the symbols of lib$name.so"
    diff $name.declared <(global_symbols -g "$lib/lib$name.a") || fail "the symbols of lib$name.a"
    expect_text <(objdump -p "$lib/lib$name.so" | tr -s ' ') "SONAME lib$name.so.0"
    [ "keylathe $(pkg-config --modversion $name)" = "$(keylathe --version)" ] || fail "$name.pc"
done
# The planted fault: the tree's own archive has its inner symbols.
! cmp -s keylathe-crypto.declared <(global_symbols -g "$build/src/libkeylathe-crypto.a") ||
    fail "missed inner symbols"
[ "$(needed_libraries "$lib/libkeylathe-crypto.so")" = libc.so.6 ] || fail "crypto needs more"
[[ $(needed_libraries "$lib/libkeylathe.so") != *@(unicorn|simavr)* ]] || fail "it links the GPL's"

# find_package, on a machine without the toolkit's dependencies.
examples=$prefix/share/doc/keylathe/examples
build_outside "$examples/crypto-library" crypto "-DCMAKE_PREFIX_PATH=$prefix"
expect_fips_197 crypto/encrypt_block
expect_fips_197 crypto/encrypt_block_static
[[ $(needed_libraries crypto/encrypt_block) = *libkeylathe-crypto.so.0* ]] || fail "not shared"
[ "$(needed_libraries crypto/encrypt_block_static)" = libc.so.6 ] || fail "not static"
nm crypto/encrypt_block_static >linked
expect_text linked kl_block_aes
! grep -iE 'kalyna|frodo|rc6' linked || fail "a program for AES holds other algorithms"

build_outside "$examples/tvla-api" tvla "-DCMAKE_PREFIX_PATH=$prefix"
expect_exit 0 "" tvla/tvla_api width=8
expect_text stdout "leaks: largest |t|"

# The static toolkit says what it lacks, and links once that is there.
mkdir static
cp "$examples/tvla-api/main.c" static
sed 's/REQUIRED/& COMPONENTS toolkit_static/; s/::toolkit/&_static/' \
    "$examples/tvla-api/CMakeLists.txt" >static/CMakeLists.txt
expect_exit 1 "toolkit_static needs pkg-config" \
    bare_cmake -S static -B lacking "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
quietly env -u PKG_CONFIG_LIBDIR cmake -S static -B static/build "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build static/build
[[ $(needed_libraries static/build/tvla_api) != *keylathe* ]] || fail "the toolkit is not static"
expect_exit 1 "no core: " static/build/tvla_api width=7

# pkg-config escapes the space in the prefix, which xargs understands.
pkg-config --static --cflags --libs keylathe-crypto |
    xargs cc "$examples/crypto-library/main.c" -static -o all_static
expect_fips_197 ./all_static
pkg-config --cflags keylathe | xargs c++ -Wall -Werror -c "$root/tests/data/install/both_libraries.cpp"
pkg-config --libs keylathe keylathe-crypto | xargs c++ both_libraries.o -o both_shared
pkg-config --static --libs keylathe keylathe-crypto |
    xargs c++ both_libraries.o -o both_static -l:libkeylathe.a -l:libkeylathe-crypto.a -Wl,--as-needed

# The command and the shared library find the runners without PATH. A static program needs it.
quietly keylathe generate firmware routine=aes-reference cpu=avr -o avr
ln -s "$prefix/bin/keylathe" linked_command
quietly env PATH=/nowhere ./linked_command verify avr -n 1
expect_text <(PATH=/nowhere LD_LIBRARY_PATH=$lib ./both_shared avr) "mine portable passed"
expect_text <(PATH=$prefix/bin ./both_static avr) "mine portable passed"
expect_text <(PATH=/nowhere ./both_static avr) "keylathe-runners"

for file in man/man1/keylathe.1 bash-completion/completions/keylathe zsh/site-functions/_keylathe \
    doc/keylathe/{README.md,LICENSE,docs/install.md}; do
    [ -s "$prefix/share/$file" ] || fail "share/$file is not installed"
done
