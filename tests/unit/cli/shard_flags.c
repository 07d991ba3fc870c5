/* A flag that shards failed to record would be missing from their merge, without a word. */
#include "support/unit.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/shards/call.h"
#include "cli/shards/work.h"

/* These say where a result goes, or ask for something that is not divided. */
static bool leaves_result_alone(const char *name)
{
    static const char *const names[] = {"output", "json",      "jobs",   "save-traces",
                                        "vcd",    "vcd-trace", "replay", "run"};
    bool found = false;
    for (size_t i = 0; i < KL_COUNT(names); i++) {
        found |= strcmp(names[i], name) == 0;
    }
    return found;
}

static void check_table(const kl_flag *table)
{
    const bool divides = table == kl_shard_flags || table == kl_round_flags;
    for (const kl_flag *flag = table; flag->name; flag++) {
        if (kl_is_recorded_flag(flag->name) == (divides || leaves_result_alone(flag->name))) {
            fail_msg("--%s must be either in cli/shards/call.c or in this test", flag->name);
        }
    }
}

TEST(shards_record_exactly_the_flags_that_shape_a_result)
{
    const kl_command *const commands[] = {&kl_tvla_command, &kl_cpa_command, &kl_fault_command};
    for (size_t i = 0; i < KL_COUNT(commands); i++) {
        for (size_t t = 0; t < KL_MAX_FLAG_TABLES && commands[i]->flag_tables[t]; t++) {
            check_table(commands[i]->flag_tables[t]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_record_exactly_the_flags_that_shape_a_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
