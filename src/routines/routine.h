/* The routines that `generate firmware` writes. Each declares its processors and options as data,
 * and has a row in table.c. */
#ifndef KL_ROUTINES_ROUTINE_H
#define KL_ROUTINES_ROUTINE_H

#include "base/arena.h"
#include "cores/core.h"
#include "cores/file_set.h"
#include "design/firmware/firmware.h"
#include "mcu/cpu.h"

enum {
    KL_MAX_ROUTINE_FLAGS = 12
};

/* What a routine's `build` fills in. Strings are literals, or live in `arena`. */
typedef struct {
    const kl_cpu *cpu;       /* already set */
    const char *title;       /* "AES-128 with tables" */
    const char *description; /* Markdown for the datasheet: the method, and how to call it */
    const char *algorithm;   /* a row of kl_models */
    bool decrypts;
    uint32_t input_bytes; /* only where the model lets a length vary; 0 for its usual one */
    uint32_t output_bytes;
    kl_firmware firmware; /* all but `elf` and `cpu` */
    /* Every .c and .S file is compiled and linked. Sources and the header go in src/. */
    kl_file_set files;
    const char *flags[KL_MAX_ROUTINE_FLAGS + 1]; /* after the usual ones, which have -O2 */
    kl_arena arena;
} kl_routine_product;

typedef struct {
    const char *name;
    const char *summary;
    const char *const *cpus;  /* NULL-terminated; the first is the default */
    const kl_option *options; /* `cpu` comes before these, so their conditions may name it */
    uint32_t option_count;
    /* Optional: refuses values that make no sense together. */
    bool (*check)(const kl_configuration *configuration, kl_error *error);
    bool (*build)(const kl_configuration *configuration, kl_routine_product *product,
                  kl_error *error);
} kl_routine;

/* NULL-terminated. */
extern const kl_routine *const kl_routines[];

/* Adds firmware/FOLDER/NAME as src/NAME. */
bool kl_routine_add_source(kl_routine_product *product, const char *path, kl_error *error);

/* The same for each of a NULL-terminated list. */
bool kl_routine_add_sources(kl_routine_product *product, const char *const *paths, kl_error *error);
/* Adds a file of the cipher library, named as from src/crypto, and the headers that it includes. */
bool kl_routine_add_library(kl_routine_product *product, const char *path, kl_error *error);

#endif
