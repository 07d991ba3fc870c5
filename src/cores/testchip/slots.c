/* Generates a chip's cores, and refuses those that it cannot operate. Declared in chip.h. */
#include "cores/testchip/chip.h"

#include "cores/table.h"

static bool configure(kl_configuration *configuration, const char *choice, kl_arena *arena,
                      kl_error *error)
{
    if (!kl_configuration_parse(configuration, choice, arena, error)) {
        return false;
    }
    if (kl_configuration_value(configuration, "bus")) {
        return KL_FAIL(error, KL_BAD_INPUT, "leave out bus=, since the chip has its own");
    }
    return kl_configuration_assign(configuration, "bus=apb", error) &&
           kl_configuration_complete(configuration, error);
}

static bool check_fits(const kl_generated_core *core, kl_error *error)
{
    const kl_model *model = &core->product.model;
    const uint32_t *bytes = core->peripheral.map.bytes;
    if (core->peripheral.takes_messages || bytes[KL_REG_KEY] == 0 ||
        bytes[KL_REG_KEY] != model->key_bytes || bytes[KL_REG_DATA] != model->block_bytes) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the chip takes block ciphers with one path and a key in registers, which "
                       "this is not: %s",
                       core->product.title);
    }
    return kl_pin_width(core->pins, "rand_i") == 0 ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the chip has no pins for random bits; add prng=trivium or prng=xorshift");
}

static bool fill_slot(kl_chip_slot *slot, kl_arena *arena, kl_error *error)
{
    kl_configuration configuration;
    const char *prefix = kl_arena_format(arena, "%s_", slot->name);
    const bool ok = configure(&configuration, slot->choice, arena, error) &&
                    kl_generate_core(&configuration, prefix, &slot->core, error) &&
                    check_fits(&slot->core, error);
    if (!ok) {
        kl_error_prefix(error, "%s", slot->name);
    }
    return ok;
}

bool kl_chip_fill(kl_testchip *chip, const kl_configuration *configuration, kl_error *error)
{
    *chip = (kl_testchip){.configuration = configuration};
    bool ok = true;
    for (uint32_t i = 0; ok && i < KL_MOST_CHIP_CORES && configuration->values[i]; i++) {
        kl_chip_slot *slot = &chip->slots[chip->slot_count++];
        slot->name = configuration->core->options[i].name;
        slot->choice = configuration->values[i];
        ok = fill_slot(slot, &chip->arena, error);
    }
    return ok;
}

void kl_chip_free(kl_testchip *chip)
{
    for (uint32_t i = 0; i < chip->slot_count; i++) {
        kl_generated_core_free(&chip->slots[i].core);
    }
    kl_arena_free(&chip->arena);
}
