#!/usr/bin/env bash
# The manual's checker passes a sound page, and catches each fault that is planted in it.
# shellcheck disable=SC2016 # the backquotes are Markdown's
source "$(dirname "$0")/../support/cli.sh"

check() {
    KEYLATHE=$KEYLATHE /usr/bin/python3 -B "$root/tests/manual/check.py" "$@"
}

mkdir -p docs/guides
echo '[The page](sound.md)' >docs/README.md
cat >docs/sound.md <<'PAGE'
# A page

See [below](#the-c-part), [the index](README.md), `bench/aes yardstick`, `synth --fmax`,
`keylathe list aes`, `src/cores/core.h`, `kl_mask()` and `cli_fault`.

<!-- file: note.txt -->
```text
abc
```

```sh
name=note.txt
keylathe hash sha3-256 \
    "$name" | cut -c 1-4 >/dev/null
keylathe hash sha3-256 absent 2>/dev/null  # exit 2: there is no such file
printf 'one\ntwo\nthree 3\n'
```

```output
one
...
th... 3
```

<!-- slow -->
```sh
keylathe generate soc core=aes,width=8 --help >/dev/null
echo slowly
```

<!-- not run: takes long -->
```sh
keylathe explore kalyna arch=compact,stored --where 'area_kge<9' && false
tag=$(keylathe mac auth256 -i examples/kalyna-mix.txt)
seq 3 | xargs -I {} keylathe optimise xor matrix --depth {}
```

```json
"cycles": 1
```

## The `c` part

```c
#include <stdio.h>
int main(void) { return puts("from C") < 0; }
```

```output
from C
```
PAGE
check slow docs/sound.md docs/README.md >counts
expect_text counts "sound.md: blocks that ran: 4; marked slow: 1; never run: 1"

# plant DEPTH EDIT MESSAGE: a copy of the page gets this edit, which must bring that message.
declare -A pages_at
messages=()
plant() {
    local page=docs/fault${#messages[@]}.md
    sed "$2" docs/sound.md >"$page"
    pages_at[$1]+=" $page"
    messages+=("$page:[0-9]*: .*$3")
}

plant words 's/(README.md)/(absent.md)/' "leads to no file"
plant words 's/^## The/## A/' "leads to no heading"
plant words 's/^```json/```/' "needs a language"
plant words 's/^"cycles": 1/"cycles" 1/' "bad JSON"
plant words 's/^abc/keylathe doctor/' "belong in a block of sh"
plant words 's/^See .*/    keylathe doctor/' "belong in a block of sh"
plant words 's/-- slow/-- slew/' "unknown marker"
plant words 's/: takes long//' "unknown marker"
plant words 's/^<!-- slow -->/&\nWords./' "stands before no block"
plant words 's/file: note/file: other/' "no later command uses other.txt"
plant words 's/^```c/<!-- not run: why -->\n&/' "follows no block that runs"
plant words '$d' "never closed"
plant words "s/<9'/<9/" "quotation is never closed"
plant words 's/keylathe explore/keylathe explode/' "no command .explode"
plant words 's/optimise xor/optimise or/' "no command .optimise or"
plant words 's/--where/--were/' "no flag --were"
plant words 's/explore kalyna/explore kalina/' "no core kalina"
plant words 's/arch=compact/ark=compact/' "no option ark"
plant words 's/,stored/,sorted/' "no value sorted"
plant words 's/aes,width=8/aes,width=9/' "no value 9"
plant words 's/mac auth256/mac auth512/' "no algorithm auth512"
plant words 's/kalyna-mix/kalyna-max/' "no examples/kalyna-max.txt"
plant words 's/bench.aes/&x/' "no bench/aesx"
plant words 's/yardstick/yard/' "does not know yard"
plant words 's/--fmax/--fmin/' "no flag --fmin"
plant words 's/list aes/list des/' "no core des"
plant words 's/core.h/heart.h/' "no src/cores/heart.h"
plant words 's/kl_mask/kl_musk/' "no header has kl_musk"
plant words 's/cli_fault/cli_absent/' "no test cli_absent"
plant run 's/# exit 2/# exit 1/' "expected exit 1, and got 2"
plant run 's/^name=note.txt/&x/' "expected exit 0, and got 2" # within a pipe
plant run 's/^printf/exit 0; &/' "the end of the shell"
plant run 's/^printf/if &/' "not valid shell"
plant run 's/^one$/won/' "the output differs"
plant run '/^\.\.\.$/d' "the output differs"
plant run 's/return puts/return putz/' "expected exit 0, and got 1"
plant run 's/< 0;/>= 0;/' "expected exit 0, and got 1"
plant run 's/^from C/from D/' "the output differs"
plant slow 's/^echo slowly/false/' "expected exit 0, and got 1"

# Under the samples' own Yosys their figures count, and under another only their words.
mkdir bin
printf '#!/bin/sh\ncat "%s"\n' "$PWD/version" >bin/yosys
chmod +x bin/yosys
PATH=$PWD/bin:$PATH
sed 's/^th... 3/th... 4.5/' docs/sound.md >docs/figure.md
echo "Yosys 0.60 (other)" >version
check run docs/figure.md >/dev/null
echo "Yosys 0.23 (ours)" >version
expect_exit 1 "the output differs" check run docs/figure.md

cp docs/sound.md docs/guides/partial.md
pages_at[words]+=" docs/guides/partial.md docs/README.md"
messages+=("partial.md:.*must run whole" "README.md:1: the index lacks fault0.md")

for depth in words run slow; do
    read -ra pages <<<"${pages_at[$depth]}"
    expect_exit 1 "" check "$depth" "${pages[@]}"
    cat "$scratch/stderr" >>problems
done
for message in "${messages[@]}"; do
    grep -q -- "$message" problems || fail "missed a planted fault: $message"
done
