/* The loops of the three matrix products. Each runs over the rows of a public matrix, the words of
 * a row, and the turns of a word. An item reads its operands in stage 0, has them in stage 2 and
 * their product in stage 3, and writes its sum in stage 4. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/unit.h"
#include "rtl/control.h"
#include "rtl/registers.h"

typedef struct {
    frodo_unit unit;
    kl_sig issue;
    kl_sig from_store; /* rather than from A */
    kl_sig turn;
    kl_sig word;
    kl_sig row;
    kl_sig word_ends;
    kl_sig last_word;
    kl_sig ends;
} loops;

static void count(const frodo_unit *u, kl_sig counter, kl_sig steps, kl_sig wraps)
{
    kl_next(counter, kl_gate(kl_not(kl_or(u->begins, wraps)), kl_step_by(counter, 1)),
            kl_or(u->begins, steps));
}

/* In encryption, each row of A goes on with the same row of B. */
static kl_sig add_tail(const loops *l, kl_sig at_end_of_a)
{
    const frodo_unit *u = &l->unit;
    const kl_sig in_tail = kl_register(u->module, "in_tail", 1);
    kl_next(in_tail, kl_and(kl_not(u->begins), at_end_of_a),
            kl_or(u->begins, kl_and(l->word_ends, kl_or(at_end_of_a, l->last_word))));
    return kl_and(u->is[FRODO_ENCRYPTION_PRODUCT], in_tail);
}

static void add_loops(loops *l)
{
    const frodo_unit *u = &l->unit;
    const frodo_spec *spec = u->spec;
    const uint32_t n = u->level->n;
    const kl_sig encrypts = u->is[FRODO_ENCRYPTION_PRODUCT];
    const kl_sig decrypts = u->is[FRODO_DECRYPTION_PRODUCT];
    l->issue = kl_wire(u->module, "issue", 1);
    l->turn = kl_register(u->module, "turn", kl_index_width(spec->turns));
    l->word = kl_register(u->module, "word",
                          kl_index_width((n + FRODO_ROWS) * spec->shares / spec->banks));
    l->row = kl_register(u->module, "row", kl_index_width(n));
    l->word_ends = spec->turns > 1 ? kl_and(l->issue, kl_is(l->turn, spec->turns - 1)) : l->issue;
    const kl_sig at_end_of_a = kl_name("at_end_of_a", kl_is(l->word, n / spec->banks - 1));
    l->last_word = kl_name(
        "last_word", kl_choose(KL_SIGS(u->is[FRODO_KEY_PRODUCT], at_end_of_a, encrypts,
                                       kl_is(l->word, (n + FRODO_ROWS) / spec->banks - 1), decrypts,
                                       kl_is(l->word, n * spec->shares / spec->banks - 1))));
    const kl_sig row_ends = kl_name("row_ends", kl_and(l->word_ends, l->last_word));
    const kl_sig last_row = kl_mux(decrypts, kl_is(l->row, FRODO_ROWS - 1), kl_is(l->row, n - 1));
    const kl_sig never = kl_constant(u->module, 1, 0);
    l->ends = kl_name("ends", kl_and(row_ends, last_row));
    l->from_store = kl_name("from_store", kl_or(decrypts, add_tail(l, at_end_of_a)));
    count(u, l->turn, l->issue, never);
    count(u, l->word, l->word_ends, l->last_word);
    count(u, l->row, row_ends, never);

    const kl_sig running = kl_low_bit(u->module, "running");
    const kl_sig multiplies = kl_any(KL_SIGS(u->is[FRODO_KEY_PRODUCT], encrypts, decrypts));
    kl_next(running, kl_and(u->begins, multiplies), kl_or(u->begins, l->ends));
    const kl_sig matrix_ready = kl_input(u->module, "matrix_ready", 1);
    kl_drive(l->issue, kl_and(running, kl_or(l->from_store, matrix_ready)));
}

static kl_sig later(const char *name, kl_sig value, uint32_t first_stage, uint32_t last_stage)
{
    for (uint32_t stage = first_stage; stage <= last_stage; stage++) {
        value =
            kl_registered(kl_rtl_format(kl_module_rtl(value.module), "%s%u", name, stage), value);
    }
    return value;
}

/* Bit i is the signal i + 1 cycles later. The reset empties the pipeline. */
static kl_sig history(const char *name, kl_sig signal, uint32_t stages)
{
    const kl_sig past = kl_register_with_reset(signal.module, name, stages, 0);
    kl_next(past, kl_shift_in(past, signal), (kl_sig){0});
    return past;
}

/* With shares, each entry of B' meets both, so a word of the store lasts twice as long. */
static void add_store_reads(const loops *l)
{
    const frodo_unit *u = &l->unit;
    const frodo_spec *spec = u->spec;
    const uint32_t bits = frodo_index_bits(spec);
    const kl_sig index = kl_register(u->module, "store_index", bits);
    const kl_sig stride = kl_mux(u->is[FRODO_DECRYPTION_PRODUCT],
                                 kl_constant(u->module, bits, spec->banks / spec->shares),
                                 kl_constant(u->module, bits, spec->banks));
    kl_next(index, kl_mux(u->begins, kl_resize(u->from, bits), kl_add(index, stride)),
            kl_or(u->begins, kl_and(l->word_ends, l->from_store)));
    kl_output(u->module, "store_index", index);
    kl_output(u->module, "store_read", kl_and(l->issue, l->from_store));
    kl_output(u->module, "stored_operand", later("from_store", l->from_store, 1, 1));
    const kl_sig half = kl_bit(frodo_quotient(index, spec->banks / spec->shares), 0);
    kl_output(u->module, "upper_half", later("upper_half", half, 1, 1));
}

/* Encryption holds one column of the secret for a whole row; the others run along it. */
static void add_secret_reads(const loops *l)
{
    const frodo_unit *u = &l->unit;
    const uint32_t words = frodo_secret_words(u->spec);
    const uint32_t columns = u->spec->banks / u->spec->shares;
    const kl_sig held =
        frodo_matrix_address(u->spec, frodo_quotient(l->row, columns), l->turn, words);
    const kl_sig running = frodo_matrix_address(u->spec, l->word, l->turn, words);
    kl_output(u->module, "secret_read", l->issue);
    kl_output(u->module, "secret_address", kl_mux(u->is[FRODO_ENCRYPTION_PRODUCT], held, running));
    kl_output(u->module, "held_column",
              later("held_column", frodo_remainder_choice(l->row, columns), 1, 1));
}

/* Encryption adds to a word of the sums with every item. The others write at the end of a row. */
static void add_sums_accesses(const loops *l, kl_sig valid)
{
    const frodo_unit *u = &l->unit;
    const frodo_spec *spec = u->spec;
    const uint32_t bits = kl_width(l->word);
    const kl_sig encrypts = u->is[FRODO_ENCRYPTION_PRODUCT];
    const kl_sig word = kl_choose(KL_SIGS(encrypts, l->word, u->is[FRODO_DECRYPTION_PRODUCT],
                                          kl_resize(l->row, bits), u->is[FRODO_KEY_PRODUCT],
                                          kl_resize(frodo_quotient(l->row, spec->banks), bits)));
    const kl_sig address =
        later("address", frodo_matrix_address(spec, word, l->turn, frodo_sums_words(spec)), 1, 2);
    const kl_sig banks =
        kl_mux(u->is[FRODO_KEY_PRODUCT], frodo_remainder_choice(l->row, spec->banks),
               kl_constant(u->module, spec->banks, UINT64_MAX));
    const kl_sig written = later("banks", kl_gate(kl_or(encrypts, l->last_word), banks), 1, 4);
    kl_output(u->module, "addend_read", kl_bit(valid, 1));
    kl_output(u->module, "addend_address", address);
    kl_output(u->module, "result_banks", kl_gate(kl_bit(valid, 3), written));
    kl_output(u->module, "result_address", later("address", address, 3, 4));
    kl_output(u->module, "continues",
              later("continues", kl_and(kl_not(encrypts), kl_nonzero(l->word)), 1, 3));
}

kl_module *frodo_product_control(const frodo_program *program)
{
    loops l = {
        .unit = frodo_unit_start(program, "product_control",
                                 "Runs a product over the rows of the public matrix, the words of "
                                 "a row and the turns of a word, and addresses the memories."),
    };
    const frodo_unit *u = &l.unit;
    add_loops(&l);
    const kl_sig valid = history("valid", l.issue, 4);
    kl_output(u->module, "matrix_take", kl_and(l.word_ends, kl_not(l.from_store)));
    kl_output(u->module, "stage_valid", kl_slice(valid, 0, 3));
    kl_output(u->module, "product_ends", kl_bit(history("ending", l.ends, 4), 3));
    add_secret_reads(&l);
    add_sums_accesses(&l, valid);
    add_store_reads(&l);
    return frodo_unit_finish(u);
}
