#include "support/property.h"

#include <inttypes.h>

#include "rtl/verilog.h"

enum {
    FAULT_SEEDS = 8 /* a random circuit may hide a fault, but not so many in a row */
};

static trial running; /* its `rtl` is NULL between trials */

static bool run_trial(property *holds, uint32_t seed, bool has_fault)
{
    running = (trial){kl_rtl_new(), seed, has_fault};
    const bool held = holds(&running);
    if (!held && !has_fault) {
        fail_msg("the values differ");
    }
    kl_rtl_free(running.rtl);
    running.rtl = NULL;
    return held;
}

static void read_seeds(uint64_t *first, uint64_t *last)
{
    const char *range = getenv("KEYLATHE_SEEDS");
    if (!range) {
        return;
    }
    char *end = NULL;
    *first = strtoull(range, &end, 10);
    *last = *end == '-' ? strtoull(end + 1, &end, 10) : *first;
    if (*end || *first == 0 || *last < *first || *last > UINT32_MAX) {
        fail_msg("KEYLATHE_SEEDS is '%s', not a seed from 1 on or a range such as 1-500", range);
    }
}

void check_property(property *holds, uint32_t usual_seeds)
{
    uint64_t first = 1;
    uint64_t last = usual_seeds;
    read_seeds(&first, &last);
    for (uint64_t seed = first; seed <= last; seed++) {
        run_trial(holds, (uint32_t)seed, false);
    }
    for (uint32_t seed = 1; seed <= FAULT_SEEDS; seed++) {
        if (!run_trial(holds, seed, true)) {
            return;
        }
    }
    fail_msg("the planted fault was missed");
}

int name_failed_seed(void **state)
{
    (void)state;
    if (running.rtl) {
        print_error("It failed with KEYLATHE_SEEDS=%" PRIu32 "\n", running.seed);
        kl_rtl_free(running.rtl);
        running.rtl = NULL;
    }
    return 0;
}

static bool change_in_module(const kl_module *module, kl_op from, kl_op to)
{
    size_t count = 0;
    uint32_t *live = kl_live_nodes(module, &count);
    size_t i = 0;
    while (i < count && module->nodes.items[live[i]].op != from) {
        i++;
    }
    if (i < count) {
        kl_node *node = &module->nodes.items[live[i]];
        node->op = to;
        node->operand_count = to == KL_OP_WIRE ? 1 : node->operand_count;
    }
    free(live);
    return i < count;
}

void change_operator(const kl_module *top, kl_op from, kl_op to)
{
    size_t count = 0;
    const kl_module **modules = kl_module_hierarchy(top, &count);
    while (count > 0 && !change_in_module(modules[count - 1], from, to)) {
        count--;
    }
    free(modules);
}
