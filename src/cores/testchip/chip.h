/* A test chip in the making, and the steps that write its folder. */
#ifndef KL_CORES_TESTCHIP_CHIP_H
#define KL_CORES_TESTCHIP_CHIP_H

#include "cores/generate.h"
#include "cores/template.h"

enum {
    KL_MOST_CHIP_CORES = 8
};

typedef struct {
    const char *name;   /* "core1", also of its option and its folder */
    const char *choice; /* the option's value */
    kl_generated_core core;
} kl_chip_slot;

typedef struct {
    const kl_configuration *configuration;
    kl_chip_slot slots[KL_MOST_CHIP_CORES];
    uint32_t slot_count;
    kl_arena arena;
} kl_testchip;

/* Generates the cores. Free the chip even after a failure. */
bool kl_chip_fill(kl_testchip *chip, const kl_configuration *configuration, kl_error *error);
void kl_chip_free(kl_testchip *chip);

/* What the templates may use. The list lives as long as the chip. */
const kl_field *kl_chip_fields(kl_testchip *chip);

/* The driver's table of the cores, with their known answers. */
void kl_write_chip_cores(const kl_testchip *chip, kl_text *text);

#endif
