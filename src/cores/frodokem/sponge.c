/* SHAKE around a permutation of a round a cycle. A buffer of one block fills or empties while the
 * permutation runs, so absorbing never waits, and squeezing only if it outruns the permutation. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/unit.h"
#include "cores/keccak/permutation.h"
#include "cores/keccak/steps.h"
#include "rtl/control.h"
#include "rtl/submodule.h"

enum {
    COUNT_BITS = 7,
    LANE_WORDS = KL_KECCAK_LANE_BITS / FRODO_WORD_BITS,
    ROW_HEAD_LANES = 3, /* hold a row's number, seedA and the start of the padding */
    FIRST_PADDING_BYTE = 0x1f
};

typedef struct {
    frodo_unit unit;
    kl_sig buffer;
    kl_sig count; /* the words in the buffer */
    kl_sig settled;
    kl_sig absorb; /* a word from the mover */
    kl_sig squeeze;
    kl_sig reload;
    /* The rest is constant if Trivium makes the public matrix. */
    kl_sig making_matrix;
    kl_sig matrix_take;
    kl_sig last_block; /* of a row */
    kl_sig opens_row;
    kl_sig row;
} sponge;

static kl_sig words(const sponge *s, uint32_t count)
{
    return kl_constant(s->unit.module, COUNT_BITS, count);
}

/* Returns when the matrix wants its next block. It runs a block ahead of the multipliers. */
static kl_sig add_rows(sponge *s)
{
    const frodo_unit *u = &s->unit;
    const uint32_t blocks = (u->level->n + FRODO_SHAKE128_WORDS - 1) / FRODO_SHAKE128_WORDS;
    s->making_matrix =
        kl_name("making_matrix", kl_or(u->is[FRODO_KEY_PRODUCT], u->is[FRODO_ENCRYPTION_PRODUCT]));
    s->matrix_take = kl_input(u->module, "matrix_take", 1);
    s->row = kl_register(u->module, "row", frodo_column_bits(u->spec));
    const kl_sig block = kl_register(u->module, "block", kl_index_width(blocks));
    const kl_sig opened = kl_register(u->module, "opened", 1);
    const kl_sig running = kl_name("running", kl_and(s->making_matrix, kl_not(u->begins)));
    s->last_block = kl_name("last_block", kl_and(running, kl_is(block, blocks - 1)));
    s->opens_row = kl_name("opens_row", kl_or(kl_and(kl_and(running, s->settled), kl_not(opened)),
                                              kl_and(s->reload, s->last_block)));
    const kl_sig row_changes = kl_or(u->begins, s->opens_row);
    kl_next(opened, running, row_changes);
    kl_next(s->row, kl_gate(running, kl_step_by(s->row, 1)), row_changes);
    kl_next(block, kl_gate(kl_and(running, kl_not(s->last_block)), kl_step_by(block, 1)),
            kl_or(u->begins, s->reload));

    const kl_sig empty = kl_is(s->count, 0);
    kl_output(u->module, "matrix_ready", kl_not(empty));
    kl_output(u->module, "matrix_entries",
              kl_slice(s->buffer, 0, FRODO_WORD_BITS * u->spec->banks));
    const kl_sig empties = kl_and(s->matrix_take, kl_is(s->count, u->spec->banks));
    return kl_and(kl_and(running, opened), kl_or(empty, empties));
}

/* Returns whether this word fills a block. */
static kl_sig add_count(const sponge *s)
{
    const frodo_unit *u = &s->unit;
    const uint32_t last_words = (u->level->n - 1) % FRODO_SHAKE128_WORDS + 1;
    const kl_sig fills =
        kl_name("fills", kl_and(s->absorb, kl_is(s->count, u->level->rate_words - 1)));
    const kl_sig restarts = kl_and(u->begins, kl_or(u->is[FRODO_OPENS_HASH], s->making_matrix));
    const kl_sig zeroes = kl_name("zeroes", kl_or(restarts, fills));
    const kl_sig row_words =
        kl_mux(s->last_block, words(s, last_words), words(s, FRODO_SHAKE128_WORDS));
    const kl_sig loaded = kl_mux(s->making_matrix, row_words, words(s, u->level->rate_words));
    const kl_sig taken = kl_mux(s->making_matrix, words(s, -u->spec->banks), words(s, -1U));
    const kl_sig change = kl_name("change", kl_mux(u->is[FRODO_TO_HASH], words(s, 1), taken));
    kl_next(s->count, kl_gate(kl_not(zeroes), kl_mux(s->reload, loaded, kl_add(s->count, change))),
            kl_any(KL_SIGS(zeroes, s->reload, s->absorb, s->squeeze, s->matrix_take)));
    return fills;
}

/* In a module of its own, where the selects are ports, each bit takes one LUT. */
static void add_buffer(const sponge *s, kl_sig state)
{
    const frodo_unit *u = &s->unit;
    const kl_sig absorbed_word = kl_input(u->module, "absorbed_word", FRODO_WORD_BITS);
    const kl_sig moving = kl_any(KL_SIGS(s->reload, s->absorb, s->squeeze, s->matrix_take));
    const uint32_t width = kl_width(s->buffer);

    kl_submodule inner = kl_submodule_start(u->module, "frodokem_buffer");
    kl_module_describe(inner.module, "One block, which loads at once and shifts by words.");
    const kl_sig moves = kl_import(&inner, "moves", moving);
    const kl_sig reload = kl_import(&inner, "reload", s->reload);
    const kl_sig by_banks = kl_import(&inner, "by_banks", s->making_matrix);
    const kl_sig word = kl_import(&inner, "word", absorbed_word);
    const kl_sig squeezed = kl_import(&inner, "state", kl_slice(state, 0, width));
    const kl_sig buffer = kl_register(inner.module, "block", width);
    const kl_sig hashed = kl_slice(buffer, 0, u->level->rate_words * FRODO_WORD_BITS);
    const kl_sig zeros = kl_constant(inner.module, u->spec->banks * FRODO_WORD_BITS, 0);
    const kl_sig shifted = kl_mux(by_banks, kl_shift_down(buffer, zeros),
                                  kl_resize(kl_shift_down(hashed, word), width));
    kl_next(buffer, kl_mux(reload, squeezed, shifted), moves);
    kl_sig contents;
    kl_export(&inner, "contents", &contents, buffer);
    kl_submodule_finish(&inner, "buffer");
    kl_drive(s->buffer, contents);
}

/* The lane of SHAKE128's one block for a row, or no signal for a lane of zeros. */
static kl_sig row_lane(const sponge *s, kl_sig head, uint32_t lane)
{
    if (lane < ROW_HEAD_LANES) {
        return kl_word(head, KL_KECCAK_LANE_BITS, lane);
    }
    if (lane + 1 == FRODO_SHAKE128_WORDS / LANE_WORDS) {
        return kl_constant(s->unit.module, KL_KECCAK_LANE_BITS, UINT64_C(1) << 63);
    }
    return (kl_sig){0};
}

/* A row's block bypasses the buffer, which is still in use. */
static kl_sig add_permutation(const sponge *s, kl_sig full, kl_sig start, kl_sig clear)
{
    const frodo_unit *u = &s->unit;
    kl_rtl *rtl = u->spec->rtl;
    const kl_sig seed = kl_input(u->module, "seed", FRODO_SEED_WORDS * FRODO_WORD_BITS);
    const kl_sig padding = kl_constant(u->module, 3 * FRODO_WORD_BITS, FIRST_PADDING_BYTE);
    const kl_sig head = kl_concat(KL_SIGS(kl_resize(s->row, FRODO_WORD_BITS), seed, padding));
    const uint32_t count = kl_width(s->buffer) / KL_KECCAK_LANE_BITS;
    kl_sig *lanes = kl_rtl_signals(rtl, count);
    kl_sig *enables = kl_rtl_signals(rtl, count);
    for (uint32_t lane = 0; lane < count; lane++) {
        const kl_sig of_row = row_lane(s, head, lane);
        const bool is_hashed = lane < u->level->rate_words / LANE_WORDS;
        lanes[lane] = kl_word(s->buffer, KL_KECCAK_LANE_BITS, lane);
        enables[lane] = is_hashed ? full : kl_constant(u->module, 1, 0);
        if (of_row.module) {
            lanes[lane] = is_hashed ? kl_mux(s->making_matrix, of_row, lanes[lane]) : of_row;
            enables[lane] = kl_or(enables[lane], s->opens_row);
        }
    }
    kl_module *keccak =
        kl_keccak_lane_permutation_module(rtl, "frodokem_keccak", kl_width(s->buffer));
    return kl_call("keccak", keccak,
                   KL_SIGS(start, clear, kl_concat(lanes, count), kl_concat(enables, count)));
}

static sponge start_sponge(const frodo_program *program)
{
    sponge s = {
        .unit = frodo_unit_start(program, "sponge",
                                 "SHAKE, with a buffer of one block that fills or empties while "
                                 "the permutation runs. The program supplies the padding."),
    };
    kl_module *m = s.unit.module;
    const uint32_t buffer_words =
        program->spec->uses_trivium ? s.unit.level->rate_words : FRODO_SHAKE128_WORDS;
    s.buffer = kl_wire(m, "buffer", buffer_words * FRODO_WORD_BITS);
    s.count = kl_register(m, "count", COUNT_BITS);
    s.settled = kl_wire(m, "settled", 1);
    s.reload = kl_wire(m, "reload", 1);
    s.absorb = kl_input(m, "absorb", 1);
    s.squeeze = kl_name("squeeze", kl_and(kl_input(m, "issue", 1), s.unit.is[FRODO_FROM_HASH]));
    s.making_matrix = s.matrix_take = s.last_block = s.opens_row = s.row = kl_constant(m, 1, 0);
    return s;
}

kl_module *frodo_sponge(const frodo_program *program)
{
    sponge s = start_sponge(program);
    const frodo_unit *u = &s.unit;
    const kl_sig hash_ready = kl_name("hash_ready", kl_nonzero(s.count));
    kl_sig wanted = kl_and(kl_input(u->module, "hash_wanted", 1), kl_not(hash_ready));
    if (!u->spec->uses_trivium) {
        wanted = kl_or(wanted, add_rows(&s));
    }
    kl_drive(s.reload, kl_and(s.settled, wanted));

    const kl_sig full = kl_low_bit(u->module, "full");
    const kl_sig absorbed = kl_low_bit(u->module, "absorbed");
    const kl_sig first_block = kl_register(u->module, "first_block", 1);
    kl_next(full, add_count(&s), (kl_sig){0});
    kl_next(absorbed, kl_or(full, s.opens_row), (kl_sig){0});
    kl_next(first_block, kl_not(full), kl_or(full, kl_and(u->begins, u->is[FRODO_OPENS_HASH])));

    const kl_sig start = kl_name("start", kl_or(absorbed, kl_and(s.reload, kl_not(s.last_block))));
    const kl_sig clear = kl_name("clear", kl_or(kl_and(full, first_block), s.opens_row));
    const kl_sig keccak = add_permutation(&s, full, start, clear);
    kl_drive(s.settled, kl_not(kl_any(KL_SIGS(full, absorbed, kl_result(keccak, "busy")))));
    add_buffer(&s, kl_result(keccak, "state"));
    kl_output(u->module, "hash_ready", hash_ready);
    kl_output(u->module, "hash_word", kl_slice(s.buffer, 0, FRODO_WORD_BITS));
    return frodo_unit_finish(u);
}
