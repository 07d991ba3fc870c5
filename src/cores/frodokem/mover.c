/* The pipeline that moves an item a cycle. The reader issues it and fetches its word, the converter
 * makes an entry of that, and the writer commits it. Only the output stream can stall them. */
#include "cores/frodokem/modules.h"

#include "cores/frodokem/coding.h"
#include "cores/frodokem/unit.h"
#include "rtl/control.h"
#include "rtl/registers.h"

static kl_sig valid_stage(const char *name, kl_sig earlier, kl_sig advance)
{
    const kl_sig valid = kl_low_bit(earlier.module, name);
    kl_next(valid, earlier, advance);
    return valid;
}

/* High unless the step converts 15-bit entries and is at the phase that has no word. */
static kl_sig has_word(const frodo_unit *u, frodo_flag conversion, kl_sig index, uint32_t phase)
{
    if (u->level->entry_bits == FRODO_WORD_BITS) {
        return kl_constant(u->module, 1, 1);
    }
    const kl_sig at_phase = kl_is(kl_slice(index, 0, FRODO_PHASE_BITS), phase);
    return kl_name("has_word", kl_not(kl_and(u->is[conversion], at_phase)));
}

/* Returns the index of the item that `issue` takes. */
static kl_sig add_issue(const frodo_unit *u, kl_sig issue, kl_sig advance)
{
    kl_module *m = u->module;
    const kl_sig in_valid = kl_input(m, "in_valid", 1);
    const kl_sig hash_ready = kl_input(m, "hash_ready", 1);
    const kl_sig index = frodo_cursor_new(u, "read", issue).index;
    const kl_sig issuing = kl_low_bit(m, "issuing");
    const kl_sig multiplies =
        kl_any(KL_SIGS(u->is[FRODO_KEY_PRODUCT], u->is[FRODO_ENCRYPTION_PRODUCT],
                       u->is[FRODO_DECRYPTION_PRODUCT]));
    kl_next(issuing, kl_and(u->begins, kl_not(multiplies)),
            kl_or(u->begins, kl_and(issue, kl_equal(index, u->last_index))));

    const kl_sig needs_word = has_word(u, FRODO_UNPACK, index, FRODO_PACKING_PERIOD - 1);
    const kl_sig in_ready =
        kl_name("in_ready", kl_and(kl_and(issuing, u->is[FRODO_FROM_INPUT]), needs_word));
    const kl_sig hash_wanted = kl_name("hash_wanted", kl_and(issuing, u->is[FRODO_FROM_HASH]));
    const kl_sig starved = kl_name("starved", kl_or(kl_and(in_ready, kl_not(in_valid)),
                                                    kl_and(hash_wanted, kl_not(hash_ready))));
    kl_drive(issue, kl_and(kl_and(issuing, advance), kl_not(starved)));
    kl_output(m, "in_ready", in_ready);
    kl_output(m, "hash_wanted", hash_wanted);
    kl_output(m, "issue", issue);
    return index;
}

/* A word from outside the memories waits a cycle, to arrive when theirs would. */
static kl_sig fetched_word(const frodo_unit *u, kl_sig issue, kl_sig sums_entry)
{
    const kl_sig in_data = kl_input(u->module, "in_data", FRODO_WORD_BITS);
    const kl_sig hash_word = kl_input(u->module, "hash_word", FRODO_WORD_BITS);
    const kl_sig message_word = kl_input(u->module, "message_word", FRODO_WORD_BITS);
    const kl_sig store_word = kl_input(u->module, "store_word", FRODO_WORD_BITS);
    const kl_sig offered = kl_choose(
        KL_SIGS(u->is[FRODO_FROM_INPUT], in_data, u->is[FRODO_FROM_HASH], hash_word,
                u->is[FRODO_FROM_MESSAGE], message_word, u->is[FRODO_FROM_CONSTANT], u->from));
    const kl_sig remembered =
        kl_choose(KL_SIGS(u->is[FRODO_FROM_STORE], store_word, u->is[FRODO_FROM_SUMS],
                          kl_resize(sums_entry, FRODO_WORD_BITS)));
    return kl_merge(KL_SIGS(kl_registered_if("taken", offered, issue), remembered));
}

kl_module *frodo_reader(const frodo_program *program)
{
    const frodo_unit u =
        frodo_unit_start(program, "reader",
                         "Issues the items of a move, and gives each one's word two cycles later.");
    const kl_sig advance = kl_input(u.module, "advance", 1);
    const kl_sig sums_entry = kl_input(u.module, "sums_entry", u.level->entry_bits);
    const kl_sig issue = kl_wire(u.module, "issue", 1);
    const kl_sig index = add_issue(&u, issue, advance);
    const kl_sig fetching = valid_stage("fetching", issue, advance);
    const kl_sig fetches = kl_name("fetches", kl_and(fetching, advance));
    kl_output(u.module, "word_valid", valid_stage("word_valid", fetching, advance));
    kl_output(u.module, "word",
              kl_registered_if("word", fetched_word(&u, issue, sums_entry), fetches));
    const kl_sig wanted = kl_or(u.is[FRODO_SUBTRACT], u.is[FRODO_COMPARE]);
    kl_output(u.module, "sum", kl_registered_if("sum", sums_entry, kl_and(fetches, wanted)));
    const kl_sig phase =
        kl_registered_if("issued_phase", kl_slice(index, 0, FRODO_PHASE_BITS), issue);
    kl_output(u.module, "phase", kl_registered_if("phase", phase, fetches));
    return frodo_unit_finish(&u);
}

static kl_sig converted(const frodo_unit *u, kl_sig word, kl_sig difference, kl_sig converts)
{
    const kl_sig phase = kl_input(u->module, "phase", FRODO_PHASE_BITS);
    const kl_sig message_word = kl_input(u->module, "message_word", FRODO_WORD_BITS);
    const kl_sig earlier = kl_registered_if("earlier", word, converts);
    const kl_sig bits =
        kl_gate(u->is[FRODO_ENCODE], kl_slice(message_word, 0, u->level->message_bits));
    const kl_sig sample = frodo_sample(u->level, word, u->is[FRODO_NEGATE]);
    const kl_sig offset = kl_concat(KL_SIGS(kl_word(earlier, 8, 1), kl_word(word, 8, 0)));
    const kl_sig plain = kl_not(kl_any(KL_SIGS(u->is[FRODO_UNPACK], u->is[FRODO_SAMPLE],
                                               u->is[FRODO_OFFSET], u->is[FRODO_SUBTRACT])));
    return kl_choose(KL_SIGS(kl_name("plain", plain), word, u->is[FRODO_UNPACK],
                             frodo_unpack(u->level, earlier, word, phase), u->is[FRODO_SAMPLE],
                             kl_name("sampled", frodo_encode(u->level, sample, bits)),
                             u->is[FRODO_OFFSET], offset, u->is[FRODO_SUBTRACT],
                             kl_resize(difference, FRODO_WORD_BITS)));
}

kl_module *frodo_converter(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "converter",
        "Turns a word into an entry: by unpacking, by sampling, or by taking a sum from it.");
    const kl_sig advance = kl_input(u.module, "advance", 1);
    const kl_sig word_valid = kl_input(u.module, "word_valid", 1);
    const kl_sig word = kl_input(u.module, "word", FRODO_WORD_BITS);
    const kl_sig sum = kl_input(u.module, "sum", u.level->entry_bits);
    const kl_sig converts = kl_name("converts", kl_and(word_valid, advance));
    const kl_sig reduced = kl_slice(word, 0, u.level->entry_bits);
    const kl_sig entry =
        converted(&u, word, kl_name("difference", kl_subtract(reduced, sum)), converts);
    kl_output(u.module, "converts", converts);
    kl_output(u.module, "entry_valid", valid_stage("entry_valid", word_valid, advance));
    kl_output(u.module, "entry", kl_registered_if("entry", entry, converts));
    /* Decoding comes before each comparison, and clears its result. */
    const kl_sig differs = kl_and(kl_and(converts, u.is[FRODO_COMPARE]), kl_differs(reduced, sum));
    kl_output(
        u.module, "mismatch",
        kl_registered_if("mismatch", u.is[FRODO_COMPARE], kl_or(u.is[FRODO_DECODE], differs)));
    return frodo_unit_finish(&u);
}

kl_module *frodo_writer(const frodo_program *program)
{
    const frodo_unit u = frodo_unit_start(
        program, "writer",
        "Commits each entry, and packs it for the hash and the output. Secrets pass here too, so "
        "out_data_o is zero unless it is valid.");
    kl_module *m = u.module;
    const kl_sig entry_valid = kl_input(m, "entry_valid", 1);
    const kl_sig entry = kl_input(m, "entry", FRODO_WORD_BITS);
    const kl_sig out_ready = kl_input(m, "out_ready", 1);
    const kl_sig commit = kl_wire(m, "commit", 1);
    const kl_sig index = frodo_cursor_new(&u, "write", commit).index;

    const kl_sig packed = frodo_pack(u.level, kl_registered_if("earlier", entry, commit), entry,
                                     kl_slice(index, 0, FRODO_PHASE_BITS));
    const kl_sig word = kl_name("word", kl_mux(u.is[FRODO_PACK], packed, entry));
    const kl_sig word_valid =
        kl_name("word_valid", kl_and(entry_valid, has_word(&u, FRODO_PACK, index, 0)));
    const kl_sig out_valid = kl_name("out_valid", kl_and(word_valid, u.is[FRODO_TO_OUTPUT]));
    const kl_sig advance = kl_name("advance", kl_or(kl_not(out_valid), out_ready));
    kl_drive(commit, kl_and(entry_valid, advance));

    kl_output(m, "advance", advance);
    kl_output(m, "commit", commit);
    kl_output(m, "move_ends", kl_and(commit, kl_equal(index, u.last_index)));
    kl_output(m, "absorb", kl_and(kl_and(word_valid, advance), u.is[FRODO_TO_HASH]));
    kl_output(m, "absorbed_word", word);
    kl_output(m, "out_valid", out_valid);
    kl_output(m, "out_data", kl_gate(out_valid, word));
    return frodo_unit_finish(&u);
}
