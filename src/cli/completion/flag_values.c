#include "cli/completion/flag_values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "assess/tvla/experiment.h"
#include "cores/export/export.h"
#include "design/model.h"
#include "flow/fpga_family.h"
#include "flow/library_choice.h"
#include "flow/settings.h"
#include "keylathe/crypto.h"
#include "mcu/cpu.h"
#include "mcu/leakage.h"

static void offer_models(kl_offer *offer)
{
    for (const kl_model *model = kl_models; model->name; model++) {
        kl_offer_add(offer, model->name, NULL);
    }
}

static void offer_cpus(kl_offer *offer)
{
    for (const kl_cpu *cpu = kl_cpus; cpu->name; cpu++) {
        kl_offer_add(offer, cpu->name, NULL);
    }
}

static void offer_exports(kl_offer *offer)
{
    for (size_t i = 0; i < KL_EXPORT_FLOWS; i++) {
        kl_offer_add(offer, kl_export_names[i], NULL);
    }
}

static void offer_fpga_families(kl_offer *offer)
{
    for (const kl_fpga_family *family = kl_fpga_families; family->name; family++) {
        kl_offer_add(offer, family->name, NULL);
    }
}

void kl_offer_goals(kl_offer *offer)
{
    for (int goal = KL_GOAL_BALANCED; goal <= KL_GOAL_SPEED; goal++) {
        kl_offer_add(offer, kl_goal_name((kl_goal)goal), NULL);
    }
}

static void offer_leakage_models(kl_offer *offer)
{
    kl_offer_skip_items(offer, ",+");
    for (uint32_t model = 1; model < KL_LEAK_ALL; model <<= 1) {
        kl_offer_add(offer, kl_leak_model_name(model), NULL);
    }
    kl_offer_add(offer, "all", NULL);
}

/* The tables have a flag of their own. */
static void offer_code_paths(kl_offer *offer)
{
    for (int path = 0; kl_crypto_path_name((kl_crypto_path)path); path++) {
        if (path != KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME) {
            kl_offer_add(offer, kl_crypto_path_name((kl_crypto_path)path), NULL);
        }
    }
}

static void offer_pdks(kl_offer *offer)
{
    for (const char *const *name = kl_pdk_names; *name; name++) {
        kl_offer_add(offer, *name, NULL);
    }
}

static void offer_group_tests(kl_offer *offer)
{
    for (int test = 0; test < KL_TEST_COUNT; test++) {
        kl_offer_add(offer, kl_group_test_name((kl_group_test)test), NULL);
    }
}

/* The flags whose values stand in a table of their own, and not in the flag's help. */
static const struct {
    const char *flag;
    void (*offer_values)(kl_offer *offer);
} value_sources[] = {
    {"algorithm", offer_models},   {"cpu", offer_cpus},      {"export", offer_exports},
    {"fpga", offer_fpga_families}, {"goal", kl_offer_goals}, {"leakage", offer_leakage_models},
    {"path", offer_code_paths},    {"pdk", offer_pdks},      {"test", offer_group_tests},
};

/* In "N|lasting", the capital stands for something else. */
static void offer_alternatives(kl_offer *offer, const char *alternatives)
{
    for (const char *at = alternatives; *at; at += strspn(at, "|")) {
        const size_t length = strcspn(at, "|");
        char *word = kl_format("%.*s", (int)length, at);
        if (!isupper((unsigned char)*word)) {
            kl_offer_add(offer, word, NULL);
        }
        free(word);
        at += length;
    }
}

void kl_offer_flag_values(kl_offer *offer, const kl_flag *flag)
{
    if (strcmp(flag->value_name, "FILE") == 0) {
        offer->kind = KL_OFFER_FILES;
    } else if (strcmp(flag->value_name, "DIR") == 0) {
        offer->kind = KL_OFFER_FOLDERS;
    } else if (strchr(flag->value_name, '|')) {
        offer_alternatives(offer, flag->value_name);
    } else {
        for (size_t i = 0; i < KL_COUNT(value_sources); i++) {
            if (strcmp(flag->name, value_sources[i].flag) == 0) {
                value_sources[i].offer_values(offer);
            }
        }
    }
}
