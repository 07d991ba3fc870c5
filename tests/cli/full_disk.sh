#!/usr/bin/env bash
# The cache, the scratch folder and the output each lie on a real disk that is full.
if [ -z "${HAS_OWN_MOUNTS:-}" ]; then
    if ! unshare -rm mount -t tmpfs none /mnt 2>/dev/null; then
        echo "skipped: this system allows no private mounts; cli_cut_files has stand-ins"
        exit 77
    fi
    HAS_OWN_MOUNTS=1 exec unshare -rm bash "$0"
fi
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/designs.sh
source "$root/tests/support/designs.sh"

mkdir disk
mount -t tmpfs -o size=2M none disk
trap 'umount -l "$scratch/disk"; rm -rf "$scratch"' EXIT

# leave_free KIB
leave_free() {
    cat /dev/zero >>disk/ballast 2>/dev/null || truncate -s "-$1K" disk/ballast
}

design small <<'V'
module top(input clk, input [7:0] a, output reg [7:0] y);
  always @(posedge clk) y <= a ^ (a << 1);
endmodule
V
keylathe generate trivium -o disk/core >/dev/null
cp -r disk/core core

echo "Scratch: the run stops, says why, and leaves nothing."
for free in 0 32; do
    leave_free $free
    TMPDIR=$PWD/disk/tmp expect_exit 3 "No space left" keylathe synth small
    [ -z "$(ls -A disk/tmp)" ] || fail "scratch folders were left"
done

echo "Cache: the result is the same."
leave_free 0
XDG_CACHE_HOME=$PWD/disk expect_exit 1 "not cached: cannot write" \
    keylathe tvla small -n 200 -o uncached
expect_exit 1 "leakage found" keylathe tvla small -n 200 -o whole --save-traces t.npy
diff -r whole uncached

echo "A design folder stays as it was."
leave_free 8
expect_exit 3 "No space left" keylathe generate trivium bus=apb -o disk/core
find disk/core -type d -empty -delete
diff -r core disk/core

echo "A verdict is printed, and its result saved elsewhere."
keylathe tvla --traces t.npy -o measured >/dev/null || [ $? = 1 ]
leave_free 64
cp -r whole disk/out
leave_free 0
expect_exit 3 "No space left" keylathe tvla --traces t.npy -o disk/out
expect_text stdout "$(jq -r '.verdict[:30]' measured/result.json)"
expect_text stderr "its verdict was: $(jq -r .verdict measured/result.json)"
cmp measured/result.json "$(sed -n 's/.*for a week as \([^;]*\).*/\1/p' stderr)"
diff -r whole disk/out/keylathe-earlier

echo "A read-only cache is read, and stops nothing."
rm disk/ballast
cp -r cache/keylathe disk
mount -o remount,ro,bind disk
XDG_CACHE_HOME=$PWD/disk expect_exit 1 "leakage found" keylathe tvla small -n 200
! grep warning stderr || fail "the entries were not used"
XDG_CACHE_HOME=$PWD/disk expect_exit 0 "Read-only" keylathe synth small --goal area --no-opensta
XDG_CACHE_HOME=$PWD/disk expect_exit 3 "cannot be removed" keylathe cache --clear
