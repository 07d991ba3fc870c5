#!/usr/bin/env bash
# The Debian packages, unpacked. bench/install builds them from a clone and runs a whole sweep.
# shellcheck source=../support/install.sh
source "$(dirname "$0")/../support/install.sh"

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "skipped: packages need Debian's dpkg-dev"
    exit 77
fi

umask 077
quietly cpack --config "$build/CPackConfig.cmake" -B packages -D CPACK_DEBIAN_COMPRESSION_TYPE=none
package=$(echo packages/keylathe_*.deb)
runners=$(echo packages/keylathe-runners_*.deb)
dpkg-deb -x "$package" unpacked
usr=$scratch/unpacked/usr

dpkg-deb -f "$package" Depends >depends
for name in yosys qflow-tech-osu018 libc6 libjansson4 libhdf5; do
    expect_text depends $name
done
! grep -E 'unicorn|simavr|nextpnr|verilator|gcc-' depends || fail "an optional tool is required"
expect_text <(dpkg-deb -f "$runners" Depends) libsimavr
! dpkg-deb -c "$package" | grep -vE '^(drwxr-xr-x|-rw.r-.r-.|lrwxrwxrwx) root/root' ||
    fail "these have the wrong owner or mode"

# Every package that doctor would ask for is named. The binutils come with their compilers.
PATH=/nowhere "$usr/bin/keylathe" doctor --json >lacking.json 2>/dev/null || true
dpkg-deb -f "$package" Depends Recommends Suggests | tr -s ' ,' '\n' >named
jq -r '.programs[].remedy | sub(".* package "; "") | splits(", with | and ")' lacking.json |
    grep -v ^binutils- >wanted
expect_text wanted slurm-client
! grep -vxFf named wanted || fail "the package does not name these"

dpkg-deb -x "$runners" unpacked
expect_no_trace unpacked "$scratch/packages"
expect_text "$usr/share/doc/keylathe/copyright" Apache-2.0
expect_text "$usr/share/doc/keylathe-runners/copyright" GPL-3
expect_text <(zcat "$usr/share/man/man1/keylathe-simavr.1.gz") ".TH KEYLATHE"
expect_text "$usr/share/zsh/vendor-completions/_keylathe" "#compdef keylathe"

# The provider lies in the folder that OpenSSL searches.
modules=$(openssl version -m | cut -d '"' -f 2)
OPENSSL_MODULES=$scratch/unpacked$modules quietly openssl list -provider keylathe -cipher-algorithms
expect_text <(tr '[:upper:]' '[:lower:]' <log) kalyna-128-128-gcm

link_programs essential yosys yosys-abc
mkdir "any folder"
cd "any folder" || exit
quietly env "PATH=$scratch/essential" "$usr/bin/keylathe" explore kalyna arch=compact width=8,16 -n 16
expect_json keylathe-explore/results.json '[.points[] | select(.verified and .area_kge > 1)] | length == 2'
"$usr/bin/keylathe" doctor --json >doctor.json
expect_json doctor.json '[.runners[].path | contains("/unpacked/usr/bin/")] == [true, true]'
