/* The three block memories, each shared between the mover and the multipliers. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/unit.h"
#include "rtl/block_memory.h"
#include "rtl/control.h"
#include "rtl/registers.h"

/* `write` and `write_data` cover all lanes of all banks, bank after bank. */
typedef struct {
    kl_sig write;
    kl_sig write_address;
    kl_sig write_data;
    kl_sig read;
    kl_sig read_address;
} access;

/* Returns the read data of all banks. */
static kl_sig add_banks(const frodo_unit *u, uint32_t words, const access *a)
{
    kl_rtl *rtl = u->spec->rtl;
    const uint32_t banks = u->spec->banks;
    const kl_ram_shape shape = {
        .name = kl_rtl_format(rtl, "%s_ram", kl_module_name(u->module)),
        .words = words,
        .width = kl_width(a->write_data) / banks,
        .lanes = kl_width(a->write) / banks,
    };
    kl_name("write", a->write);
    kl_name("write_address", a->write_address);
    kl_name("write_data", a->write_data);
    kl_name("read", a->read);
    kl_name("read_address", a->read_address);
    kl_sig *data = kl_rtl_signals(rtl, banks);
    for (uint32_t bank = 0; bank < banks; bank++) {
        data[bank] =
            kl_call(kl_rtl_format(rtl, "bank%u", bank), kl_ram_module(rtl, &shape),
                    KL_SIGS(kl_word(a->write, shape.lanes, bank), a->write_address,
                            kl_word(a->write_data, shape.width, bank), a->read, a->read_address));
    }
    return kl_name("read_data", kl_concat(data, banks));
}

/* The part of the read data that `number` chose, modulo `count`, in the cycle of the read. */
static kl_sig part_read(const char *name, kl_sig data, kl_sig number, uint32_t count, kl_sig read)
{
    if (count == 1) {
        return data;
    }
    const kl_sig chosen = kl_registered_if(name, kl_resize(number, kl_index_width(count)), read);
    for (uint32_t bit = kl_width(chosen); bit-- > 0;) {
        const uint32_t half = kl_width(data) / 2;
        data = kl_mux(kl_bit(chosen, bit), kl_word(data, half, 1), kl_word(data, half, 0));
    }
    return data;
}

static kl_sig address_of(const frodo_spec *spec, const frodo_cursor *cursor, uint32_t columns,
                         uint32_t words)
{
    return frodo_matrix_address(spec, frodo_quotient(cursor->column, columns),
                                frodo_quotient(cursor->row, spec->lanes), words);
}

kl_module *frodo_store(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "store", "Holds the seeds, keys and hashes, B, and a received ciphertext.");
    const uint32_t banks = u.spec->banks;
    const uint32_t bits = frodo_index_bits(u.spec);
    const frodo_cursor reading = frodo_cursor_inputs(&u, "read");
    const frodo_cursor writing = frodo_cursor_inputs(&u, "write");
    const kl_sig issue = kl_input(u.module, "issue", 1);
    const kl_sig commit = kl_input(u.module, "commit", 1);
    const kl_sig entry = kl_input(u.module, "entry", FRODO_WORD_BITS);
    const kl_sig mismatch = kl_input(u.module, "mismatch", 1);
    const kl_sig product_index = kl_input(u.module, "store_index", bits);
    const kl_sig product_read = kl_input(u.module, "store_read", 1);

    const bool feeds = u.spec->performs[FRODO_ENCAPS] || u.spec->performs[FRODO_DECAPS];
    const kl_sig for_product = feeds ? product_read : kl_constant(u.module, 1, 0);
    const kl_sig rejects = kl_and(u.is[FRODO_OR_REJECTION], mismatch);
    const kl_sig base = kl_name("base", kl_mux(rejects, u.to, kl_resize(u.from, bits)));
    const kl_sig source =
        kl_name("source", kl_mux(for_product, product_index, kl_add(base, reading.index)));
    const kl_sig target = kl_name("target", kl_add(u.to, writing.index));
    const access a = {
        .write =
            kl_gate(kl_and(commit, u.is[FRODO_TO_STORE]), frodo_remainder_choice(target, banks)),
        .write_address = frodo_quotient(target, banks),
        .write_data = kl_repeat(entry, banks),
        .read = kl_or(for_product, kl_and(issue, u.is[FRODO_FROM_STORE])),
        .read_address = frodo_quotient(source, banks),
    };
    const kl_sig data = add_banks(&u, frodo_store_map_of(u.spec).words / banks, &a);
    kl_output(u.module, "store_word", part_read("bank", data, source, banks, issue));
    kl_output(u.module, "store_words", data);
    return frodo_unit_finish(&u);
}

/* What an even and an odd bank get. The mask is held back outside its step, where the subtractor
 * would go on mixing it with whatever entry came last. */
static kl_sig split_entry(const frodo_unit *u, kl_sig entry)
{
    const kl_sig random = kl_input(u->module, "rand", kl_width(entry));
    const kl_sig mask = kl_name("mask", kl_gate(u->is[FRODO_SPLIT], random));
    const kl_sig even = kl_name("even_share", kl_mux(u->is[FRODO_SPLIT], mask, entry));
    const kl_sig odd = kl_name("odd_share", kl_subtract(entry, mask));
    return kl_concat(KL_SIGS(kl_repeat(even, u->spec->lanes), kl_repeat(odd, u->spec->lanes)));
}

kl_module *frodo_secret(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "secret", "Holds the secret matrix S or S'. Only the multipliers read it.");
    const frodo_spec *spec = u.spec;
    const uint32_t words = frodo_secret_words(spec);
    const uint32_t pairs = spec->banks / spec->shares;
    const frodo_cursor writing = frodo_cursor_inputs(&u, "write");
    const kl_sig commit = kl_input(u.module, "commit", 1);
    const kl_sig entry =
        kl_slice(kl_input(u.module, "entry", FRODO_WORD_BITS), 0, frodo_secret_bits(spec));

    const kl_sig paired_banks = kl_spread(frodo_remainder_choice(writing.column, pairs),
                                          kl_constant(u.module, spec->shares, UINT64_MAX));
    const kl_sig banks =
        kl_name("banks", kl_mux(u.is[FRODO_PAIRED], paired_banks,
                                frodo_remainder_choice(writing.column, spec->banks)));
    const kl_sig lanes =
        kl_name("lanes", kl_gate(kl_and(commit, u.is[FRODO_TO_SECRET]),
                                 frodo_remainder_choice(writing.row, spec->lanes)));
    access a = {
        .write = kl_spread(banks, lanes),
        .write_address = kl_mux(u.is[FRODO_PAIRED], address_of(spec, &writing, pairs, words),
                                address_of(spec, &writing, spec->banks, words)),
        .write_data = kl_repeat(
            spec->shares > 1 ? split_entry(&u, entry) : kl_repeat(entry, spec->lanes), pairs),
    };
    a.read = kl_input(u.module, "secret_read", 1);
    a.read_address = kl_input(u.module, "secret_address", kl_index_width(words));
    kl_output(u.module, "secrets", add_banks(&u, words, &a));
    return frodo_unit_finish(&u);
}

static void add_sums_writes(const frodo_unit *u, uint32_t words, access *a)
{
    const frodo_spec *spec = u->spec;
    const uint32_t count = spec->banks * spec->lanes;
    const frodo_cursor writing = frodo_cursor_inputs(u, "write");
    const kl_sig commit = kl_input(u->module, "commit", 1);
    const kl_sig entry = kl_input(u->module, "entry", FRODO_WORD_BITS);
    const kl_sig result_banks = kl_input(u->module, "result_banks", spec->banks);
    const kl_sig result_address = kl_input(u->module, "result_address", kl_index_width(words));
    const kl_sig results = kl_input(u->module, "results", count * u->level->entry_bits);

    const kl_sig moving = u->is[FRODO_TO_SUMS];
    const kl_sig lanes = kl_name(
        "lanes", kl_gate(kl_and(commit, moving), frodo_remainder_choice(writing.row, spec->lanes)));
    const kl_sig banks = kl_name("banks", frodo_remainder_choice(writing.column, spec->banks));
    a->write = kl_or(kl_spread(banks, lanes),
                     kl_spread(result_banks, kl_constant(u->module, spec->lanes, UINT64_MAX)));
    a->write_address =
        kl_mux(moving, address_of(spec, &writing, spec->banks, words), result_address);
    a->write_data =
        kl_mux(moving, kl_repeat(kl_slice(entry, 0, u->level->entry_bits), count), results);
}

kl_module *frodo_sums(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "sums",
        "Holds the result of a product, and before it the noise that it starts from.");
    const frodo_spec *spec = u.spec;
    const uint32_t words = frodo_sums_words(spec);
    access a = {0};
    add_sums_writes(&u, words, &a);
    const frodo_cursor reading = frodo_cursor_inputs(&u, "read");
    const kl_sig issue = kl_input(u.module, "issue", 1);
    const kl_sig product_read = kl_input(u.module, "addend_read", 1);
    const kl_sig product_address = kl_input(u.module, "addend_address", kl_index_width(words));

    const kl_sig accumulating = u.is[FRODO_ENCRYPTION_PRODUCT];
    const kl_sig wanted =
        kl_any(KL_SIGS(u.is[FRODO_FROM_SUMS], u.is[FRODO_SUBTRACT], u.is[FRODO_COMPARE]));
    const kl_sig mover_read = kl_name("mover_read", kl_and(issue, wanted));
    a.read = kl_mux(accumulating, product_read, mover_read);
    a.read_address =
        kl_mux(accumulating, product_address, address_of(spec, &reading, spec->banks, words));
    const kl_sig data = add_banks(&u, words, &a);
    const kl_sig column = part_read("bank", data, reading.column, spec->banks, mover_read);
    kl_output(u.module, "sums_entry",
              part_read("lane", column, reading.row, spec->lanes, mover_read));
    kl_output(u.module, "addends", data);
    return frodo_unit_finish(&u);
}
