/* What a core is: its options, declared as data, and the values that they are given. */
#ifndef KL_CORES_CORE_H
#define KL_CORES_CORE_H

#include <stdint.h>

#include "base/arena.h"
#include "base/json.h"
#include "cores/file_set.h"

enum {
    KL_MAX_OPTIONS = 24
};

struct kl_configuration;
struct kl_product;

/* An earlier option has this value. */
typedef struct {
    const char *option;
    const char *value;
} kl_condition;

/* What an option takes in place of a list of values. */
typedef enum {
    KL_OPTION_FILE,
    KL_OPTION_HEX,
    KL_OPTION_CORE,  /* a core and its options; see kl_configuration_parse() */
    KL_OPTION_NUMBER /* from 1 to `most` */
} kl_option_form;

typedef struct kl_option {
    const char *name;
    const char *help;
    const char *const *values; /* NULL-terminated; NULL itself when `form` applies */
    const char *default_value; /* NULL when the option may stay unset */
    /* The option exists only while one of these holds. They end with {0}; NULL means always. */
    const kl_condition *only_with;
    /* Optional: the default that follows from earlier options, or NULL for the usual one. */
    const char *(*default_for)(const struct kl_configuration *configuration,
                               const struct kl_option *option);
    bool swept_by_default; /* explore tries every value unless the user chooses */
    bool changes_function; /* cores that differ in it do different jobs, so never share a front */
    bool protects; /* a core without this option is as unprotected as one with its default */
    kl_option_form form;
    uint32_t most;
} kl_option;

typedef struct {
    const char *name;
    const char *summary;
    const kl_option *options;
    uint32_t option_count;
    /* Optional; see kl_configuration_check(). */
    bool (*check)(const struct kl_configuration *configuration, kl_error *error);
    bool (*build)(const struct kl_configuration *configuration, struct kl_product *product,
                  kl_error *error);
    /* In place of `build`, for a system around cores: adds all the files of its folder. */
    bool (*add_files)(const struct kl_configuration *configuration, kl_file_set *files,
                      kl_error *error);
} kl_core;

/* A value for each of a core's options, or NULL where it has none. The strings are borrowed. */
typedef struct kl_configuration {
    const kl_core *core;
    const char *values[KL_MAX_OPTIONS];
} kl_configuration;

/* The values of an option that is off or on. */
extern const char *const kl_switch_names[];

/* Unknown names and values are bad input, and the messages list the valid ones. */
const kl_core *kl_core_find_among(const kl_core *const *known, const char *name, kl_error *error);
bool kl_option_check(const kl_option *option, const char *value, kl_error *error);

static inline bool kl_option_takes_file(const kl_option *option)
{
    return !option->values && option->form == KL_OPTION_FILE;
}

/* "FILE", "HEX", "CORE" or "N", for an option without a list of values. */
const char *kl_option_placeholder(const kl_option *option);

/* Whether the option exists, and its default, once the options before it have their values. */
bool kl_option_applies(const kl_configuration *configuration, const kl_option *option);
const char *kl_option_default(const kl_configuration *configuration, const kl_option *option);
/* Appends "arch=a or arch=b". */
void kl_option_add_conditions(const kl_option *option, kl_text *text);

/* Sets one option from "name=value". */
bool kl_configuration_assign(kl_configuration *configuration, const char *assignment,
                             kl_error *error);
/* Fills in the defaults, and refuses an option that was set but does not apply. */
bool kl_configuration_complete(kl_configuration *configuration, kl_error *error);
/* Refuses a complete configuration whose values make no sense together. */
bool kl_configuration_check(const kl_configuration *configuration, kl_error *error);
const char *kl_configuration_value(const kl_configuration *configuration, const char *name);
bool kl_configuration_is(const kl_configuration *configuration, const char *name,
                         const char *value);
/* The position of the value in the option's list, or 0 where the option does not apply. */
uint32_t kl_configuration_choice(const kl_configuration *configuration, const char *name);
/* 0 when the option does not apply, or is not a number. */
uint32_t kl_configuration_number(const kl_configuration *configuration, const char *name);

/* {"size": "128/128", ...}: every option that has a value. */
json_t *kl_configuration_json(const kl_configuration *configuration);
/* Appends "keylathe generate CORE name=value ...", quoted for a shell. */
void kl_configuration_add_command(const kl_configuration *configuration, kl_text *text);
/* The same without the words before the options. */
void kl_configuration_add_assignments(const kl_configuration *configuration, kl_text *text);

#endif
