# shellcheck shell=bash
# Sourced by the tests of shards, after cli.sh.

# run_shards FOLDER N COMMAND...: each shard has another number of threads, and none gives a result.
run_shards() {
    local folder=$1 count=$2 number
    shift 2
    for ((number = count; number >= 1; number--)); do
        keylathe "$@" --shard "$number/$count" -o "$folder" -j $((number % 3 + 1)) >receipt
        expect_text receipt "It is no result"
    done
    [ "$(find "$folder" -type f | wc -l)" = "$count" ] || fail "$folder holds more than its shards"
}

# outcome FOLDER COMMAND...: keeps all that a user would see of the command there.
outcome() {
    local folder=$1 status=0
    shift
    rm -rf "$folder"
    mkdir result
    keylathe "$@" -o result >result/stdout 2>result/stderr || status=$?
    [ "$status" -le 1 ] || fail "$* exited with $status: $(cat result/stderr)"
    echo "$status" >result/status
    mv result "$folder"
}

# expect_merge_of FOLDER: it equals the outcome in ./whole.
expect_merge_of() {
    outcome merged merge "$1"
    diff -r whole merged >difference || fail "the merge of $1 differs: $(head -c 2000 difference)"
}

# expect_equal N COMMAND...: leaves the shards in ./parts.
expect_equal() {
    rm -rf parts
    outcome whole "${@:2}" -j 1
    run_shards parts "$@"
    expect_merge_of parts
}

# reseal FILE COMMAND...: passes all but the checksum through the command, and makes a new checksum.
reseal() {
    head -c -73 "$1" >sealed
    LC_ALL=C "${@:2}" <sealed >unsealed
    ! cmp -s sealed unsealed || fail "${*:2} changes nothing in $1"
    { cat unsealed && printf '\nsha256 %.64s\n' "$(sha256sum <unsealed)"; } >"$1"
}

# poke OFFSET BYTES: a filter that overwrites the payload there. BYTES may have \x escapes.
poke() {
    cat >poked
    printf '%b' "$2" | dd of=poked bs=1 seek=$(($(head -n 2 poked | wc -c) + $1)) conv=notrunc status=none
    cat poked
}
