#include "cli/completion/core_words.h"

#include <stdlib.h>
#include <string.h>

#include "cli/completion/flag_values.h"
#include "cli/systems.h"
#include "cores/table.h"
#include "routines/catalogue.h"

typedef KL_LIST(const kl_core *) core_list;

typedef struct {
    kl_offer *offer;
    bool is_sweep;
    bool is_firmware;
    core_list owners; /* the cores or routines that the next option would belong to */
    kl_arena arena;
} core_context;

static void offer_names(kl_offer *offer, const kl_core *const *cores)
{
    for (; *cores; cores++) {
        kl_offer_add(offer, (*cores)->name, (*cores)->summary);
    }
}

static void find_cores(core_context *context, const kl_shell_words *operands)
{
    bool follows_option = false;
    for (size_t i = 0; i < operands->count; i++) {
        kl_error unknown;
        const kl_core *core = kl_core_or_system_find(operands->items[i], &unknown);
        if (core) {
            context->owners.count = follows_option ? 0 : context->owners.count;
            KL_PUSH(context->owners, core);
        }
        follows_option = !core;
    }
}

static bool list_has(const char *list, const char *name, kl_arena *arena)
{
    return strstr(kl_arena_format(arena, ",%s,", list), kl_arena_format(arena, ",%s,", name));
}

/* Until a routine is named, the options of all are offered. */
static void find_routines(core_context *context, const kl_shell_words *operands)
{
    const char *names = "all";
    for (size_t i = 0; i < operands->count; i++) {
        const char *value = kl_routine_word_value(operands->items[i]);
        names = value ? value : names;
    }
    for (const kl_core *const *core = kl_routine_cores(&context->arena); *core; core++) {
        if (strcmp(names, "all") == 0 || list_has(names, (*core)->name, &context->arena)) {
            KL_PUSH(context->owners, *core);
        }
    }
}

static void offer_option_names(core_context *context)
{
    for (size_t i = 0; i < context->owners.count; i++) {
        const kl_core *core = context->owners.items[i];
        for (uint32_t k = 0; k < core->option_count; k++) {
            const kl_option *option = &core->options[k];
            kl_offer_add(context->offer, kl_arena_format(&context->arena, "%s=", option->name),
                         option->help);
        }
    }
    if (context->is_firmware) {
        kl_offer_add(context->offer, "routine=", "the routine");
    } else if (context->is_sweep) {
        kl_offer_add(context->offer, "goal=", "what synthesis aims at");
        offer_names(context->offer, kl_cores);
    }
}

static void offer_values_of(const core_context *context, const kl_option *option)
{
    for (const char *const *value = option->values; value && *value; value++) {
        kl_offer_add(context->offer, *value, NULL);
    }
    if (option->values && context->is_sweep) {
        kl_offer_add(context->offer, "all", NULL);
    } else if (kl_option_takes_file(option)) {
        context->offer->kind = KL_OFFER_FILES;
    } else if (!option->values && option->form == KL_OPTION_CORE) {
        offer_names(context->offer, kl_cores);
    }
}

static void offer_option_values(core_context *context, const char *name)
{
    if (context->is_sweep) {
        kl_offer_skip_items(context->offer, ",");
    }
    if (context->is_firmware && strcmp(name, "routine") == 0) {
        offer_names(context->offer, kl_routine_cores(&context->arena));
    } else if (!context->is_firmware && context->is_sweep && strcmp(name, "goal") == 0) {
        kl_offer_goals(context->offer);
    }
    for (size_t i = 0; i < context->owners.count; i++) {
        const kl_core *core = context->owners.items[i];
        for (uint32_t k = 0; k < core->option_count; k++) {
            if (strcmp(core->options[k].name, name) == 0) {
                offer_values_of(context, &core->options[k]);
            }
        }
    }
}

static void offer_option(kl_offer *offer, const kl_shell_words *operands, bool is_sweep)
{
    core_context context = {.offer = offer,
                            .is_sweep = is_sweep,
                            .is_firmware = strcmp(operands->items[0], KL_FIRMWARE_WORD) == 0};
    (context.is_firmware ? find_routines : find_cores)(&context, operands);
    const size_t name_length = strcspn(offer->word, "=");
    if (offer->word[name_length]) {
        offer->rest = offer->word + name_length + 1;
        offer_option_values(&context, kl_arena_substring(&context.arena, offer->word, name_length));
    } else {
        offer_option_names(&context);
    }
    free(context.owners.items);
    kl_arena_free(&context.arena);
}

static void offer_first_word(kl_offer *offer)
{
    offer_names(offer, kl_cores);
    kl_offer_add(offer, KL_FIRMWARE_WORD, "a routine for a microcontroller");
}

void kl_offer_core_or_option(kl_offer *offer, const kl_shell_words *operands)
{
    if (operands->count > 0) {
        offer_option(offer, operands, false);
        return;
    }
    offer_first_word(offer);
    offer_names(offer, kl_all_systems());
}

void kl_offer_sweep_word(kl_offer *offer, const kl_shell_words *operands)
{
    if (operands->count > 0) {
        offer_option(offer, operands, true);
    } else {
        offer_first_word(offer);
    }
}
