/* Random circuits give the same values in Icarus and, after synthesis, in our simulator. */
#include "support/property.h"

#include "flow/synthesis.h"
#include "support/mapped_design.h"
#include "support/random_rtl.h"
#include "support/waves.h"

enum {
    SEEDS = 3,
    EVERYTHING = WITH_WORD_OPERATORS | WITH_DELAYS | WITH_STATE | WITH_MEMORIES
};

/* Seeds take turns: written gates, or one of the three goals; and every third is flattened. */
static kl_synthesis_settings settings_for(uint64_t seed)
{
    static const kl_goal goals[] = {KL_GOAL_SPEED, KL_GOAL_BALANCED, KL_GOAL_BALANCED,
                                    KL_GOAL_AREA};
    return (kl_synthesis_settings){
        .goal = goals[seed % 4],
        .keep_gates = seed % 4 == 1 ? KL_KEEP_GATES_ALWAYS : KL_KEEP_GATES_NEVER,
        .flatten = seed % 3 == 0,
    };
}

static kl_netlist *synthesise(const kl_module *top, const kl_library *library, uint64_t seed)
{
    const char *source = scratch_path("design.v");
    const kl_design design = {
        .path = source, .top = top->name, .sources = &source, .source_count = 1, .clock = "clk_i"};
    const kl_synthesis_settings settings = settings_for(seed);
    kl_error error;
    kl_netlist *netlist = kl_synthesise(&design, library, &settings, &error);
    REQUIRE_OK(netlist, error);
    return netlist;
}

/* The planted fault: one XOR gate, the last, inverts. */
static void spoil(kl_netlist *netlist)
{
    const kl_cell *xor_gate = kl_library_cell(netlist->library, "XOR2X1");
    for (size_t i = netlist->instances.count; i-- > 0;) {
        if (netlist->instances.items[i].cell == xor_gate) {
            netlist->instances.items[i].cell = kl_library_cell(netlist->library, "XNOR2X1");
            return;
        }
    }
}

static bool synthesis_holds(const trial *t)
{
    const kl_module *top = random_module(t->rtl, t->seed, EVERYTHING);
    const waves wanted = run_icarus(top, t->seed);
    kl_library *library = read_named_library("osu018");
    kl_netlist *netlist = synthesise(top, library, t->seed);
    if (t->has_fault) {
        spoil(netlist);
    }
    const waves found = run_netlist(top, netlist, t->seed);
    kl_netlist_free(netlist);
    kl_library_free(library);
    return waves_agree(wanted, found, RESET_CYCLES, 0);
}

TEST(synthesis_and_our_simulator_give_what_icarus_does)
{
    check_property(synthesis_holds, SEEDS);
}

/* A bit for each operator that an output depends on. */
static uint32_t operators_in(const kl_module *module)
{
    size_t count = 0;
    uint32_t *live = kl_live_nodes(module, &count);
    uint32_t operators = 0;
    for (size_t i = 0; i < count; i++) {
        operators |= 1U << module->nodes.items[live[i]].op;
    }
    free(live);
    return operators;
}

TEST(the_usual_seeds_use_every_operator)
{
    uint32_t operators = 1U << KL_OP_FRESH; /* which is never written */
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        kl_rtl *rtl = kl_rtl_new();
        operators |= operators_in(random_module(rtl, seed, EVERYTHING));
        kl_rtl_free(rtl);
    }
    assert_int_equal(operators, (2U << KL_OP_LOOKUP) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(synthesis_and_our_simulator_give_what_icarus_does),
        cmocka_unit_test(the_usual_seeds_use_every_operator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
