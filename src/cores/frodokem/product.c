/* The grid of multipliers. With shares, even and odd banks have only public operands in common. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/unit.h"
#include "rtl/bundle.h"
#include "rtl/control.h"
#include "rtl/registers.h"

/* A factor of a few bits, in two's complement, takes one short adder a bit and no DSP block. */
static kl_sig times_noise(kl_sig entry, kl_sig noise)
{
    kl_rtl *rtl = kl_module_rtl(entry.module);
    const uint32_t width = kl_width(entry);
    kl_sig product = kl_gate(kl_bit(noise, 0), entry);
    for (uint32_t bit = 1; bit < kl_width(noise); bit++) {
        const kl_sig term = kl_gate(kl_bit(noise, bit), kl_slice(entry, 0, width - bit));
        const kl_sig upper = kl_slice(product, bit, width - bit);
        const kl_sig sum =
            bit + 1 < kl_width(noise) ? kl_add(upper, term) : kl_subtract(upper, term);
        product = kl_concat(
            KL_SIGS(kl_slice(product, 0, bit), kl_name(kl_rtl_format(rtl, "partial%u", bit), sum)));
    }
    return product;
}

static kl_module *multiplier_module(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "multiplier",
        "Multiplies a public entry by a secret one. It adds the product to an addend from memory, "
        "or to its own sum of the same turn.");
    const uint32_t width = u.level->entry_bits;
    const kl_sig valid = kl_input(u.module, "stage_valid", 3);
    const kl_sig continues = kl_input(u.module, "continues", 1);
    const kl_sig entry = kl_input(u.module, "entry", width);
    const kl_sig secret = kl_input(u.module, "secret", frodo_secret_bits(u.spec));
    const kl_sig addend = kl_input(u.module, "addend", width);

    const kl_sig factor = kl_registered_if("factor", secret, kl_bit(valid, 0));
    const kl_sig product = kl_registered_if(
        "product", u.spec->shares > 1 ? kl_multiply(entry, factor) : times_noise(entry, factor),
        kl_bit(valid, 1));
    const kl_sig sum = kl_register(u.module, "sum", width);
    kl_sig oldest = sum;
    for (uint32_t turn = 1; turn < u.spec->turns; turn++) {
        oldest = kl_registered_if(kl_rtl_format(u.spec->rtl, "waiting%u", turn), oldest,
                                  kl_bit(valid, 2));
    }
    kl_sig start = addend;
    if (u.spec->performs[FRODO_KEYGEN] || u.spec->performs[FRODO_DECAPS]) {
        start = kl_choose(KL_SIGS(u.is[FRODO_ENCRYPTION_PRODUCT], addend, continues, oldest));
    }
    kl_next(sum, kl_add(kl_name("start", start), product), kl_bit(valid, 2));
    kl_output(u.module, "sum", sum);
    if (u.spec->shares > 1) {
        kl_module_isolate(u.module);
    }
    return frodo_unit_finish(&u);
}

/* The public operand of each bank, in stage 2. */
static kl_sig *add_entries(const frodo_unit *u, kl_sig valid)
{
    const frodo_spec *spec = u->spec;
    const uint32_t width = spec->banks * FRODO_WORD_BITS;
    const kl_sig made = kl_input(u->module, "matrix_entries", width);
    const kl_sig stored = kl_input(u->module, "store_words", width);
    const kl_sig stored_operand = kl_input(u->module, "stored_operand", 1);
    const kl_sig upper_half = kl_input(u->module, "upper_half", 1);
    const kl_sig issue = kl_input(u->module, "secret_read", 1);
    const bool reads_store = !kl_is_constant(u->is[FRODO_ENCRYPTION_PRODUCT], 0);
    kl_sig *entries = kl_rtl_signals(spec->rtl, spec->banks);
    for (uint32_t bank = 0; bank < spec->banks; bank++) {
        kl_sig word = kl_word(stored, FRODO_WORD_BITS, bank);
        if (spec->shares > 1) {
            const kl_sig shared =
                kl_mux(upper_half, kl_word(stored, FRODO_WORD_BITS, (spec->banks + bank) / 2),
                       kl_word(stored, FRODO_WORD_BITS, bank / 2));
            word = kl_mux(u->is[FRODO_DECRYPTION_PRODUCT], shared, word);
        }
        const uint32_t bits = u->level->entry_bits;
        kl_sig entry = kl_registered_if(kl_rtl_format(spec->rtl, "made%u", bank),
                                        kl_slice(made, bank * FRODO_WORD_BITS, bits), issue);
        entry = reads_store ? kl_mux(stored_operand, kl_slice(word, 0, bits), entry) : entry;
        entries[bank] =
            kl_registered_if(kl_rtl_format(spec->rtl, "entry%u", bank), entry, kl_bit(valid, 0));
    }
    return entries;
}

/* The secret operands of each bank, in stage 1. In encryption all banks take the same column, each
 * from a bank of its own parity, so that no multiplexer sees both shares. */
static kl_sig *add_secrets(const frodo_unit *u)
{
    const frodo_spec *spec = u->spec;
    const uint32_t width = spec->lanes * frodo_secret_bits(spec);
    const uint32_t columns = spec->banks / spec->shares;
    const kl_sig secrets = kl_input(u->module, "secrets", spec->banks * width);
    const kl_sig held_column = kl_input(u->module, "held_column", columns);
    const kl_sig held = kl_name("held", kl_pick(held_column, secrets));
    kl_sig *operands = kl_rtl_signals(spec->rtl, spec->banks);
    for (uint32_t bank = 0; bank < spec->banks; bank++) {
        operands[bank] = kl_word(secrets, width, bank);
        if (columns > 1) {
            operands[bank] =
                kl_name(kl_rtl_format(spec->rtl, "secrets%u", bank),
                        kl_mux(u->is[FRODO_ENCRYPTION_PRODUCT],
                               kl_word(held, width, bank % spec->shares), operands[bank]));
        }
    }
    return operands;
}

static kl_module *total_module(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "total", "Adds up one lane's sums from all banks, in key generation.");
    const uint32_t width = u.level->entry_bits;
    kl_sig parts = kl_input(u.module, "parts", u.spec->banks * width);
    while (kl_width(parts) > width) {
        const kl_sig pair = kl_add(kl_word(parts, width, 0), kl_word(parts, width, 1));
        parts = kl_shift_down(kl_slice(parts, width, kl_width(parts) - width), pair);
    }
    kl_output(u.module, "total", parts);
    if (u.spec->shares > 1) {
        kl_module_isolate(u.module);
    }
    return frodo_unit_finish(&u);
}

/* In key generation each bank's result is the total of all. The adders get zeros at other times if
 * the banks may hold shares. */
static void add_totals(const frodo_unit *u, kl_module *adder, kl_sig *sums)
{
    const frodo_spec *spec = u->spec;
    const kl_sig wanted =
        frodo_takes_commands(spec) ? u->is[FRODO_KEY_PRODUCT] : kl_constant(u->module, 1, 1);
    for (uint32_t lane = 0; lane < spec->lanes; lane++) {
        kl_sig *parts = kl_rtl_signals(spec->rtl, spec->banks);
        for (uint32_t bank = 0; bank < spec->banks; bank++) {
            const kl_sig sum = sums[bank * spec->lanes + lane];
            parts[bank] = spec->shares > 1 ? kl_gate(wanted, sum) : sum;
        }
        const kl_sig total = kl_call(kl_rtl_format(spec->rtl, "lane%u", lane), adder,
                                     KL_SIGS(kl_concat(parts, spec->banks)));
        for (uint32_t i = lane; i < spec->banks * spec->lanes; i += spec->lanes) {
            sums[i] = kl_mux(wanted, total, sums[i]);
        }
    }
}

kl_module *frodo_product(const frodo_program *program)
{
    kl_module *multiplier = multiplier_module(program);
    const frodo_unit u = frodo_unit_start(program, "product",
                                          "The multipliers, as a grid. Each bank takes an entry of "
                                          "the public matrix, and each of its "
                                          "lanes an entry of the secret one.");
    const frodo_spec *spec = u.spec;
    const uint32_t count = spec->banks * spec->lanes;
    const kl_sig valid = kl_input(u.module, "stage_valid", 3);
    const kl_bundle *common = kl_bundle_add(NULL, "stage_valid", valid);
    common = kl_bundle_add(common, "continues", kl_input(u.module, "continues", 1));
    common = kl_bundle_add(common, "encryption_product", u.is[FRODO_ENCRYPTION_PRODUCT]);
    const kl_sig *entries = add_entries(&u, valid);
    const kl_sig *secrets = add_secrets(&u);
    const kl_sig addends = kl_input(u.module, "addends", count * u.level->entry_bits);
    kl_sig *sums = kl_rtl_signals(spec->rtl, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t bank = i / spec->lanes;
        const uint32_t lane = i % spec->lanes;
        const kl_bundle *inputs = kl_bundle_add(common, "entry", entries[bank]);
        inputs =
            kl_bundle_add(inputs, "secret", kl_word(secrets[bank], frodo_secret_bits(spec), lane));
        inputs = kl_bundle_add(inputs, "addend", kl_word(addends, u.level->entry_bits, i));
        const char *name = kl_rtl_format(spec->rtl, "bank%u_lane%u", bank, lane);
        sums[i] = kl_bundle_get(kl_bundle_call(name, multiplier, inputs, NULL), "sum");
    }
    if (spec->performs[FRODO_KEYGEN] && spec->banks > 1) {
        add_totals(&u, total_module(program), sums);
    }
    kl_output(u.module, "results", kl_concat(sums, count));
    return frodo_unit_finish(&u);
}
