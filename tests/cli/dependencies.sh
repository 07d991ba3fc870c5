#!/usr/bin/env bash
# scripts/dependencies passes a sound tree, and names each kind of fault that is planted in it.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# write FILE LINE...
write() {
    mkdir -p "tree/src/$(dirname "$1")"
    printf '%s\n' "${@:2}" >>"tree/src/$1"
}

sound_tree() {
    rm -rf tree
    write CMakeLists.txt 'layer(low)' 'layer(high low)'
    write low/sum.h 'int kl_sum(void);'
    write low/sum.c '#include "low/sum.h"' '/* Neither kl_run() in a comment' ' * nor kl_run() */' \
        'static const char *word = "nor kl_run() in a string is a call";' \
        'int kl_sum(void)' '{' '    return 0;' '}'
    write high/part/part.h 'int kl_part(int first, int second);'
    write high/part/part.c '#include "low/sum.h"' 'int kl_part(int first,' '            int second)' \
        '{' '    return kl_sum();' '}'
    write high/part/other.h 'int kl_other(void);'
    write high/run.h 'int kl_run(void);'
    write high/run.c '#include "high/part/part.h"' 'const int kl_table[] = {0};' \
        'int kl_run(void)' '{' '    return kl_part(1, 2);' '}'
}

# planted COMPLAINT FILE LINE...
planted() {
    sound_tree
    write "${@:2}"
    expect_exit 1 "$1" "$root/scripts/dependencies" tree
}

sound_tree
expect_exit 0 "" "$root/scripts/dependencies" tree

planted "low may not use high: low/sum.c uses high/run.h" low/sum.c '#include "high/run.h"'
planted "low may not use high" low/sum.c '#include <high/run.h>'
planted "low may not use high" low/sum.c '#include "../high/run.h"'
planted "low may not use crypto" low/sum.c '#include "keylathe/kalyna.h"'
planted "low/sum.c uses high/run.c (kl_run)" low/sum.c 'int kl_run(void);' \
    'static int round_the_header(void)' '{' '    return kl_run();' '}'
planted "high names spare, but does not use it" CMakeLists.txt 'layer(high spare)'
planted "a cycle through high/" high/part/part.c 'static const int *first = kl_table;'
expect_text stderr "high/part/part.c uses high/run.c (kl_table)"

# No file is in this cycle, but a folder is.
sound_tree
write high/run.h '#include "high/part/part.h"'
write high/part/other.h '#include "high/run.h"'
expect_exit 1 "high/part/other.h uses high/run.h" "$root/scripts/dependencies" tree
