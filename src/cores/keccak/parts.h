/* The parts of a Keccak core, and the signals between them.
 *
 * The state is stored as it is after theta. A pass streams all of it, a word of some slices a
 * cycle, through rho, pi, chi, iota and the next round's theta. The pass of a permutation's last
 * round is the exchange: between its iota and theta, it takes the next block or gives the output.
 * So only the very first block costs a pass of its own. A round a cycle is the case of 64 slices.
 */
#ifndef KL_CORES_KECCAK_PARTS_H
#define KL_CORES_KECCAK_PARTS_H

#include "cores/keccak/steps.h"
#include "rtl/submodule.h"

typedef struct {
    uint32_t slices;
    uint32_t words; /* in a pass */
    bool uses_shift_luts;
    bool has_buffer;
    uint32_t rate_lanes;
    uint32_t output_bits; /* of the digest, or of a block */
    uint8_t suffix;       /* the first byte of the padding; 0 for the bare permutation */
    bool is_extendable;
} keccak_spec;

static inline uint32_t keccak_output_lanes(const keccak_spec *spec)
{
    return (spec->output_bits + KL_KECCAK_LANE_BITS - 1) / KL_KECCAK_LANE_BITS;
}

/* Counts from 0 to `words` - 1, and round again. */
typedef struct {
    kl_sig number;
    kl_sig is_last;
} keccak_counter;

/* What the interface asks of the sponge. */
typedef struct {
    kl_sig offered; /* the next word of a block is there */
    kl_sig is_last; /* that block ends the message */
    kl_sig wanted;  /* a word of output can be taken */
    kl_sig stop;    /* an extendable output ends now */
} keccak_requests;

typedef struct {
    keccak_counter word;
    kl_sig is_first_word;
    kl_sig round;     /* above 23 while there is no state */
    kl_sig has_state; /* low until the first block is in */
    kl_sig absorbing;
    kl_sig squeezing;
    kl_sig advance; /* a word passes in this cycle */
} keccak_control;

/* What goes into the state in this cycle. */
typedef struct {
    kl_sig block;
    kl_sig taken;     /* a bit for each lane of the block that counts */
    kl_sig final_bit; /* the padding's, for the last bit of the block's last word */
} keccak_intake;

/* control.c */
keccak_counter keccak_count_words(const keccak_spec *spec, const char *name, kl_sig step);
keccak_control keccak_sequence(const keccak_spec *spec, const keccak_requests *requests);

/* storage.c: `data`, as it was that many enabled cycles ago. Each delay is at least 1. */
typedef struct {
    const char *name;
    kl_sig data;
    kl_sig enable;
    uint32_t delay;
    kl_sig is_late; /* optional: while it is high, the delay is a pass longer */
} keccak_delay;

kl_sig keccak_delayed(const keccak_spec *spec, const keccak_delay *delay);

/* rho.c: stores `mixed`, and gives the last pass's state after rho. `missed` has the parities that
 * theta could not yet know for slice 0. */
kl_sig keccak_store_and_rotate(const keccak_spec *spec, const keccak_control *control, kl_sig mixed,
                               kl_sig missed);

/* datapath.c: the whole loop. It gives the state between iota and theta. */
kl_sig keccak_datapath(const keccak_spec *spec, const keccak_control *control,
                       const keccak_intake *intake);

/* padding.c. Word number `index` of `whole`, which has a power of two of them. */
kl_sig keccak_select(kl_sig whole, uint32_t width, kl_sig index);
/* Of a bit for each byte of a lane, those for the bytes that word number `word` touches. */
kl_sig keccak_touched_marks(const keccak_spec *spec, kl_sig byte_marks, kl_sig word);
/* The part of a lane in word number `word`, with a bit for each byte that it touches in `kept`, the
 * message's bytes, and in `first_spare`, the byte after them. */
kl_sig keccak_pad(const keccak_spec *spec, kl_sig part, kl_sig word, kl_sig kept,
                  kl_sig first_spare);

/* slice_ports.c and lane_ports.c add the top module's ports. `output` has the output lanes of a
 * word. */
typedef struct {
    keccak_requests requests;
    keccak_intake intake;
} keccak_link;

keccak_link keccak_slice_ports(const keccak_spec *spec, const keccak_control *control,
                               kl_sig output);
keccak_link keccak_lane_ports(const keccak_spec *spec, const keccak_control *control,
                              kl_sig output);

#endif
