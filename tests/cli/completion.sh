#!/usr/bin/env bash
# What `keylathe --complete` offers, and what Tab makes of it in bash and zsh.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

offered() {
    printf 'keylathe %s' "$1" | keylathe --complete | tail -n +3 | cut -f 1 | sort
}

# expect_offer LINE WORD...
expect_offer() {
    [ "$(offered "$1" | xargs)" = "$(printf '%s\n' "${@:2}" | sort | xargs)" ] ||
        fail "'$1' offers $(offered "$1" | xargs), not ${*:2}"
}

# expect_listed LINE FILTER: the offer is what the filter takes from `list --json`.
keylathe list --json >list.json
expect_listed() {
    diff <(offered "$1") <(jq -r "$2" list.json | sort -u) || fail "the offer for '$1'"
}

diff <(offered "") <(keylathe --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | sort)
for command in tvla explore "kem encaps"; do
    # shellcheck disable=SC2086 # a group's member has two words
    diff <(offered "$command --") \
        <(keylathe $command --help | sed -nE '/^Flags:/,/^$/s/^  (-., |    )(--[a-z-]+).*/\2/p' | sort)
done
expect_listed "generate " '.cores[].name, .systems[].name, "firmware"'
expect_listed "generate aes " '.cores[] | select(.name == "aes") | .options[].name + "="'
expect_listed "generate firmware routine=" '.routines[].name'
expect_listed "generate firmware routine=keccak cpu=" \
    '.routines[] | select(.name == "keccak") | .options[0].values[]'
expect_listed "explore aes width=8 kalyna arch=compact," \
    '(.cores[] | select(.name == "kalyna") | .options[] | select(.name == "arch") | .values[]), "all"'
expect_listed "hash " '.algorithms[] | select(.purpose == "hash") | .name'
expect_listed "speed aes-128-ctr " '.algorithms[].name'
expect_listed "cpa --algorithm " '.models[].name'
expect_offer "optimise " xor sbox
expect_offer "optimise sbox --goal " area ands
expect_offer "synth --go " area balanced speed
expect_offer "synth --fpga=xc" xc7 xc5v xc2v
expect_offer "fault --duration " lasting
expect_offer "tvla --leakage bus+w" weight
expect_offer "explore -j 2 -o aes kalyna function=" enc dec unified all
expect_offer "generate -fo 'a b' \"kalyna\" fun" function=
expect_offer "mac kalyna-128-128-" kalyna-128-128-{cmac,gmac}
expect_offer "encrypt sha"
expect_offer "tvla -- --"
expect_offer "unknown --"
expect_offer "generate unknown size="
expect_exit 2 "too long" keylathe --complete < <(head -c 70000 /dev/zero)

mkdir bin functions "my core"
touch "my cells.lib" "odd \$(touch ran).txt"
ln -s "$KEYLATHE" bin/keylathe
cp "$root/src/cli/completion/keylathe.zsh" functions/_keylathe
export PATH=$scratch/bin:$PATH scripts=$root/src/cli/completion

# What is typed, with ^ for Tab, and what results. An X shows whether a space was added.
cat >cases <<'CASES'
expl^X | explore X
kem enca^X | kem encaps X
tvla --biv^X | tvla --bivariate X
synth --goal sp^X | synth --goal speed X
synth --fpga=ec^X | synth --fpga=ecp5 X
generate kaly^func^uni^X | generate kalyna function=unified X
generate kalyna size=51^X | generate kalyna size=512/512 X
explore kalyna arch=stored,comp^X | explore kalyna arch=stored,compact X
hash sha3-25^X | hash sha3-256 X
synth --liberty my\ ce^X | synth --liberty my cells.lib X
synth --liberty=my\ ce^X | synth --liberty=my cells.lib X
generate kalyna sboxes=od^X | generate kalyna sboxes=odd $(touch ran).txt X
verify my^X | verify my core/X
tvla -n my^X | tvla -n myX
list < my\ ce^X | list X
CASES
sed 's/.* | /keylathe /' cases >expected

type_cases() {
    sed 's/ | .*//; s/^/keylathe /' cases | tr ^ '\t' |
        /usr/bin/python3 "$root/tests/support/press_tab.py" "$@"
}
# shellcheck disable=SC2016 # for the other shell
type_cases bash '. "$scripts/keylathe.bash"' | diff expected - || fail "in bash"
# shellcheck disable=SC2016
type_cases zsh 'bindkey -e; fpath=($PWD/functions $fpath); autoload -U compinit; compinit -uD' |
    diff expected - || fail "in zsh"
[ ! -e ran ] || fail "a file's name was run"
# The planted fault: no completion is loaded.
type_cases bash : >bare
expect_text bare "keylathe explX"
