#include "cores/keyed/table_circuits.h"

#include "logic/arithmetic/words.h"
#include "rtl/shift_lut.h"

enum {
    NIBBLE = 4
};

typedef struct {
    const kl_table_site *site;
    kl_site_tables by_direction[2];
} table_set;

static const char *name_in(const table_set *tables, const char *part)
{
    return kl_rtl_format(tables->site->spec->rtl, "%s_%s", tables->site->name, part);
}

static kl_sig look_up(const kl_subkey_table *table, kl_sig address)
{
    uint64_t entries[KL_TABLE_ENTRIES];
    for (size_t i = 0; i < KL_TABLE_ENTRIES; i++) {
        entries[i] = table->entries[i];
    }
    return kl_lookup(address, entries, table->columns);
}

static kl_sig read_luts(const table_set *tables, uint32_t number, const char *name, kl_sig address)
{
    const kl_table_site *site = tables->site;
    const kl_reload_format *format = &site->sites->format;
    const kl_subkey_table *shapes = tables->by_direction[0].items;
    uint32_t first = 0;
    for (uint32_t i = 0; i < number; i++) {
        first += (uint32_t)kl_table_luts(format, &shapes[i]);
    }
    const bool is_short = format->lut == KL_RELOAD_SRL16;
    const kl_shift_lut_bank bank = {site->spec->prefix, is_short ? KL_SRL16E : KL_CFGLUT5,
                                    (uint32_t)kl_table_luts(format, &shapes[number]), true};
    address = kl_resize(address, NIBBLE);
    if (!is_short) {
        const kl_sig upper =
            site->spec->unified ? site->decrypt : kl_constant(address.module, 1, 1);
        address = kl_concat(KL_SIGS(address, upper));
    }
    return kl_call(name, kl_shift_lut_module(site->spec->rtl, &bank),
                   KL_SIGS(kl_slice(site->data, first, bank.count),
                           kl_slice(site->enable, first, bank.count), address));
}

static kl_sig read_table(const table_set *tables, uint32_t number, kl_sig address)
{
    const kl_table_site *site = tables->site;
    const char *name = name_in(tables, kl_rtl_format(site->spec->rtl, "table%u", number));
    const kl_subkey_table *forward = &tables->by_direction[0].items[number];
    if (!site->data.module) {
        return kl_name(name, kl_mux(site->decrypt,
                                    look_up(&tables->by_direction[1].items[number], address),
                                    look_up(forward, address)));
    }
    const uint32_t columns = forward->columns;
    const kl_sig read = read_luts(tables, number, name, address);
    const bool is_short = site->sites->format.lut == KL_RELOAD_SRL16;
    if (is_short && site->spec->unified) {
        return kl_name(name,
                       kl_mux(site->decrypt, kl_word(read, columns, 1), kl_word(read, columns, 0)));
    }
    if (is_short || site->spec->unified) {
        return read;
    }
    return kl_slice(kl_concat(KL_SIGS(kl_result(read, "low"), read)), 0, columns);
}

static kl_sig xor_by_tables(const table_set *tables, kl_sig word)
{
    const uint32_t count = (uint32_t)tables->by_direction[0].count;
    kl_sig digits[KL_MAX_SITE_TABLES];
    for (uint32_t i = 0; i < count; i++) {
        digits[i] = read_table(tables, i, kl_word(word, kl_width(word) / count, i));
    }
    return kl_concat(digits, count);
}

/* The tables add nibble by nibble, and one adder passes their carries on. */
static kl_sig add_by_tables(const table_set *tables, kl_sig word)
{
    const uint32_t count = (uint32_t)tables->by_direction[0].count;
    kl_sig sums[KL_MAX_SITE_TABLES];
    kl_sig carries[KL_MAX_SITE_TABLES];
    for (uint32_t i = 0; i < count; i++) {
        const kl_sig entry = read_table(tables, i, kl_word(word, NIBBLE, i));
        sums[i] = kl_slice(entry, 0, NIBBLE);
        if (i + 1 < count) {
            carries[i] = kl_resize(kl_bit(entry, NIBBLE), NIBBLE);
        }
    }
    const kl_sig upper = kl_add(kl_concat(&sums[1], count - 1), kl_concat(carries, count - 1));
    return kl_concat(KL_SIGS(sums[0], kl_name(name_in(tables, "upper"), upper)));
}

/* Modulo 65537, a carry out of 16 bits is -1. So each one goes, inverted, into a later addition.
 * The last sum is then the product itself, from 1 to 65536, and needs no reduction. */
static kl_sig multiply_by_tables(const table_set *tables, kl_sig word)
{
    const uint32_t bits = kl_width(word);
    kl_sig terms[NIBBLE];
    kl_sig nibble_is_zero[NIBBLE];
    for (uint32_t i = 0; i < NIBBLE; i++) {
        terms[i] = read_table(tables, i, kl_word(word, NIBBLE, i));
        nibble_is_zero[i] =
            kl_name(name_in(tables, "nibble_is_zero"), kl_is(kl_word(word, NIBBLE, i), 0));
    }
    const kl_sig is_zero =
        kl_name(name_in(tables, "is_zero"), kl_is(kl_concat(nibble_is_zero, NIBBLE), 0xf));
    const kl_sig no_carry = kl_constant(word.module, 1, 0);
    const kl_sig low = kl_add_with_carry(name_in(tables, "low"), terms[0], terms[1], no_carry);
    const kl_sig high = kl_add_with_carry(name_in(tables, "high"), terms[2], terms[3], no_carry);
    const kl_sig both = kl_add_with_carry(name_in(tables, "both"), kl_slice(low, 0, bits),
                                          kl_slice(high, 0, bits), kl_not(kl_bit(low, bits)));
    const kl_sig mending =
        read_table(tables, NIBBLE, kl_concat(KL_SIGS(kl_bit(high, bits), is_zero)));
    const kl_sig product = kl_add_with_carry(name_in(tables, "total"), kl_slice(both, 0, bits),
                                             mending, kl_not(kl_bit(both, bits)));
    return kl_slice(product, 0, bits);
}

kl_sig kl_combine_by_tables(const kl_table_site *site, kl_sig word)
{
    table_set tables = {.site = site};
    for (size_t direction = 0; direction < 2; direction++) {
        kl_fill_tables(&tables.by_direction[direction], site->sites, site->index, direction == 1,
                       &site->spec->fixed_subkeys);
    }
    switch (tables.by_direction[0].form) {
    case KL_XOR_TABLES:
        return xor_by_tables(&tables, word);
    case KL_SUM_TABLES:
        return add_by_tables(&tables, word);
    default:
        return multiply_by_tables(&tables, word);
    }
}
