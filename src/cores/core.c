#include "cores/core.h"

#include <stdlib.h>
#include <string.h>

#include "base/hex.h"

const char *const kl_switch_names[] = {"off", "on", NULL};

const kl_core *kl_core_find_among(const kl_core *const *known, const char *name, kl_error *error)
{
    for (const kl_core *const *core = known; *core; core++) {
        if (strcmp((*core)->name, name) == 0) {
            return *core;
        }
    }
    kl_text names = {0};
    for (const kl_core *const *core = known; *core; core++) {
        kl_text_add_item(&names, (*core)->name);
    }
    kl_error_set(error, KL_BAD_INPUT, "unknown core '%s'; the cores are %s", name,
                 kl_text_string(&names));
    kl_text_free(&names);
    return NULL;
}

static uint32_t option_index(const kl_core *core, const char *name)
{
    uint32_t index = 0;
    while (index < core->option_count && strcmp(core->options[index].name, name) != 0) {
        index++;
    }
    return index;
}

static const kl_option *find_option(const kl_core *core, const char *name, kl_error *error)
{
    const uint32_t index = option_index(core, name);
    if (index < core->option_count) {
        return &core->options[index];
    }
    kl_text names = {0};
    for (uint32_t i = 0; i < core->option_count; i++) {
        kl_text_add_item(&names, core->options[i].name);
    }
    kl_error_set(error, KL_BAD_INPUT, "%s has no option '%s'; its options are %s", core->name, name,
                 kl_text_string(&names));
    kl_text_free(&names);
    return NULL;
}

static uint32_t value_index(const kl_option *option, const char *value)
{
    uint32_t index = 0;
    while (option->values[index] && strcmp(option->values[index], value) != 0) {
        index++;
    }
    return index;
}

const char *kl_option_placeholder(const kl_option *option)
{
    static const char *const placeholders[] = {
        [KL_OPTION_FILE] = "FILE",
        [KL_OPTION_HEX] = "HEX",
        [KL_OPTION_CORE] = "CORE",
        [KL_OPTION_NUMBER] = "N",
    };
    return placeholders[option->form];
}

static bool check_form(const kl_option *option, const char *value, kl_error *error)
{
    if (option->form == KL_OPTION_FILE) {
        return *value != '\0' ||
               KL_FAIL(error, KL_BAD_INPUT, "%s= needs the path of a file", option->name);
    }
    if (option->form == KL_OPTION_CORE) {
        return *value != '\0' ||
               KL_FAIL(error, KL_BAD_INPUT, "%s= needs a core and its options, such as %s",
                       option->name, "aes,arch=round");
    }
    if (option->form == KL_OPTION_HEX) {
        size_t count = 0;
        const bool ok = kl_hex_decode(value, strlen(value), NULL, 0, &count, error);
        if (!ok) {
            kl_error_prefix(error, "%s=", option->name);
        }
        return ok;
    }
    const unsigned long number = strtoul(value, NULL, 10);
    return (value[strspn(value, "0123456789")] == '\0' && number >= 1 && number <= option->most) ||
           KL_FAIL(error, KL_BAD_INPUT, "%s cannot be '%s'; it is a number from 1 to %u",
                   option->name, value, option->most);
}

bool kl_option_check(const kl_option *option, const char *value, kl_error *error)
{
    if (!option->values) {
        return check_form(option, value, error);
    }
    if (option->values[value_index(option, value)]) {
        return true;
    }
    kl_text values = {0};
    for (const char *const *valid = option->values; *valid; valid++) {
        kl_text_add_item(&values, *valid);
    }
    kl_error_set(error, KL_BAD_INPUT, "%s cannot be '%s'; its values are %s", option->name, value,
                 kl_text_string(&values));
    kl_text_free(&values);
    return false;
}

bool kl_option_applies(const kl_configuration *configuration, const kl_option *option)
{
    for (const kl_condition *with = option->only_with; with && with->option; with++) {
        if (kl_configuration_is(configuration, with->option, with->value)) {
            return true;
        }
    }
    return !option->only_with;
}

const char *kl_option_default(const kl_configuration *configuration, const kl_option *option)
{
    const char *implied = option->default_for ? option->default_for(configuration, option) : NULL;
    return implied ? implied : option->default_value;
}

void kl_option_add_conditions(const kl_option *option, kl_text *text)
{
    for (const kl_condition *with = option->only_with; with->option; with++) {
        const char *separator = with == option->only_with ? "" : with[1].option ? ", " : " or ";
        kl_text_printf(text, "%s%s=%s", separator, with->option, with->value);
    }
}

bool kl_configuration_assign(kl_configuration *configuration, const char *assignment,
                             kl_error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "'%s' is not of the form name=value; `keylathe list %s` shows the options",
                       assignment, configuration->core->name);
    }
    char *name = kl_format("%.*s", (int)(equals - assignment), assignment);
    const kl_option *option = find_option(configuration->core, name, error);
    free(name);
    if (!option || !kl_option_check(option, equals + 1, error)) {
        return false;
    }
    const char **slot = &configuration->values[option - configuration->core->options];
    if (*slot && strcmp(*slot, equals + 1) != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is given twice, as '%s' and '%s'", option->name,
                       *slot, equals + 1);
    }
    *slot = equals + 1;
    return true;
}

bool kl_configuration_complete(kl_configuration *configuration, kl_error *error)
{
    for (uint32_t i = 0; i < configuration->core->option_count; i++) {
        const kl_option *option = &configuration->core->options[i];
        const bool applies = kl_option_applies(configuration, option);
        if (!applies && configuration->values[i]) {
            kl_text conditions = {0};
            kl_option_add_conditions(option, &conditions);
            kl_error_set(error, KL_BAD_INPUT, "the option %s exists only with %s", option->name,
                         kl_text_string(&conditions));
            kl_text_free(&conditions);
            return false;
        }
        if (applies && !configuration->values[i]) {
            configuration->values[i] = kl_option_default(configuration, option);
        }
    }
    return true;
}

bool kl_configuration_check(const kl_configuration *configuration, kl_error *error)
{
    return !configuration->core->check || configuration->core->check(configuration, error);
}

const char *kl_configuration_value(const kl_configuration *configuration, const char *name)
{
    const uint32_t index = option_index(configuration->core, name);
    return index < configuration->core->option_count ? configuration->values[index] : NULL;
}

bool kl_configuration_is(const kl_configuration *configuration, const char *name, const char *value)
{
    const char *chosen = kl_configuration_value(configuration, name);
    return chosen && strcmp(chosen, value) == 0;
}

uint32_t kl_configuration_choice(const kl_configuration *configuration, const char *name)
{
    const uint32_t index = option_index(configuration->core, name);
    const char *value = configuration->values[index];
    return value ? value_index(&configuration->core->options[index], value) : 0;
}

uint32_t kl_configuration_number(const kl_configuration *configuration, const char *name)
{
    const char *value = kl_configuration_value(configuration, name);
    return value ? (uint32_t)strtoul(value, NULL, 10) : 0;
}

json_t *kl_configuration_json(const kl_configuration *configuration)
{
    json_t *options = json_object();
    for (uint32_t i = 0; i < configuration->core->option_count; i++) {
        if (configuration->values[i]) {
            json_object_set_new(options, configuration->core->options[i].name,
                                kl_json_text(configuration->values[i]));
        }
    }
    return options;
}

void kl_configuration_add_command(const kl_configuration *configuration, kl_text *text)
{
    kl_text_printf(text, "keylathe generate %s", configuration->core->name);
    kl_configuration_add_assignments(configuration, text);
}

void kl_configuration_add_assignments(const kl_configuration *configuration, kl_text *text)
{
    for (uint32_t i = 0; i < configuration->core->option_count; i++) {
        if (configuration->values[i]) {
            kl_text_printf(text, " %s=", configuration->core->options[i].name);
            kl_text_add_shell_word(text, configuration->values[i]);
        }
    }
}
