#include "cores/aes/key_rings.h"

#include "cores/aes/layers.h"
#include "rtl/control.h"

typedef struct {
    const aes_spec *spec;
    const aes_compact_control *c;
    kl_module *module;
    uint32_t top; /* the newest word */
    kl_sig words[AES_MAX_KEY_WORDS];
} window;

static kl_sig head(const window *w, kl_sig ring)
{
    return kl_slice(ring, 0, w->spec->width);
}

static kl_sig head_of(const window *w, uint32_t word)
{
    return head(w, w->words[word]);
}

/* The S-boxes' result comes in the first column. It circles here until a later one needs it. */
static kl_sig substituted_word(const window *w, kl_sig from_sboxes)
{
    if (!w->spec->decrypts && w->spec->key_words % AES_COLUMNS == 0) {
        return from_sboxes;
    }
    const kl_sig parked = kl_register(w->module, "parked", AES_WORD_BITS);
    const kl_sig word =
        kl_name("parked_tail", kl_mux(w->c->first_column, from_sboxes, head(w, parked)));
    kl_next(parked, kl_shift_down(parked, word), (kl_sig){0});
    return word;
}

/* Both ways, a new word is the one that leaves, plus the one before the later of the two. */
static kl_sig expanded_word(const window *w, kl_sig from_sboxes)
{
    const aes_compact_control *c = w->c;
    const kl_sig substituted =
        kl_xor(substituted_word(w, from_sboxes), kl_resize(c->constant, w->spec->width));
    const kl_sig leaving = kl_mux(c->backward, head_of(w, w->top), head_of(w, 0));
    const kl_sig before = kl_mux(c->backward, head_of(w, w->top - 1), head_of(w, w->top));
    return kl_name("key_expanded", kl_xor(leaving, kl_mux(c->use_sboxes, substituted, before)));
}

static kl_sig prepared_word(const window *w, kl_sig state_head)
{
    const kl_sig constant =
        kl_gate(w->c->prepare_constant, aes_v1_key_constant(state_head, w->c->column));
    return kl_xor(kl_gate(w->c->prepare, state_head), kl_resize(constant, w->spec->width));
}

static void turn_words(const window *w, kl_sig newest, kl_sig oldest)
{
    const aes_compact_control *c = w->c;
    for (uint32_t i = 0; i <= w->top; i++) {
        const kl_sig later = i < w->top ? head_of(w, i + 1) : newest;
        const kl_sig earlier = i > 0 ? head_of(w, i - 1) : oldest;
        const kl_sig tail = kl_mux(c->backward, earlier, kl_mux(c->forward, later, head_of(w, i)));
        kl_next(w->words[i], kl_shift_down(w->words[i], tail), (kl_sig){0});
    }
}

static kl_sig word_for_sboxes(const window *w)
{
    kl_sig sum = kl_constant(w->module, w->spec->width, 0);
    for (uint32_t i = 0; i <= w->top; i++) {
        const kl_sig rotated = head(w, kl_rotate_down(w->words[i], 8));
        sum =
            kl_xor(sum, kl_gate(w->c->sources[i], kl_mux(w->c->unrotated, head_of(w, i), rotated)));
    }
    return kl_name("key_to_sboxes", sum);
}

/* v2's sum of the subkey's columns: it is formed in the gap, and circles during the step. */
static kl_sig fold_ring(const window *w)
{
    const kl_sig ring = kl_register(w->module, "key_fold", AES_WORD_BITS);
    const kl_sig heads =
        kl_concat(KL_SIGS(head_of(w, 0), head_of(w, 1), head_of(w, 2), head_of(w, 3)));
    const kl_sig tail = kl_mux(w->c->reading, head(w, ring), aes_fold(heads, w->spec->width));
    kl_next(ring, kl_shift_down(ring, tail), (kl_sig){0});
    return kl_gate(w->c->fold, ring);
}

aes_key_ring_outputs aes_build_key_rings(const aes_spec *spec, const aes_schedule *schedule,
                                         const aes_compact_control *control,
                                         const aes_key_ring_inputs *in)
{
    window w = {spec, control, in->key.module, .top = spec->key_words - 1};
    for (uint32_t i = 0; i <= w.top; i++) {
        w.words[i] = kl_register(w.module, kl_rtl_format(spec->rtl, "key%u", i), AES_WORD_BITS);
    }
    const kl_sig expanded = expanded_word(&w, in->from_sboxes);
    const kl_sig newest =
        kl_name("key_tail", kl_merge(KL_SIGS(kl_pick(control->key_choice, in->key),
                                             kl_gate(control->expand, expanded),
                                             prepared_word(&w, in->state_head))));
    turn_words(&w, newest, expanded);
    const kl_sig forward = schedule->lag > 0 ? head_of(&w, w.top + 1 - schedule->lag) : newest;
    const kl_sig backward = w.words[w.top - schedule->padding];
    const kl_sig fold = fold_ring(&w);
    const kl_sig subkey = kl_mux(control->inverse, head(&w, backward), forward);
    return (aes_key_ring_outputs){
        .subkey = kl_name("subkey", kl_xor(subkey, head(&w, fold))),
        .column = kl_xor(backward, fold),
        .to_sboxes = word_for_sboxes(&w),
    };
}
