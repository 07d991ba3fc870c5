/* The constants and key words that Kalyna's key schedule works on. `index` numbers the even round
 * keys: index m is round key 2m. */
#ifndef KL_CORES_KALYNA_KEY_OPERANDS_H
#define KL_CORES_KALYNA_KEY_OPERANDS_H

#include "cores/kalyna/spec.h"

/* The number that the intermediate key starts from. */
uint32_t kalyna_size_constant(const kalyna_spec *spec);
/* The first word of the key's second block, which is 0 if it has only one. */
uint32_t kalyna_second_key_word(const kalyna_spec *spec);

/* The key word at which the block that seeds an even round key starts. */
uint32_t kalyna_first_key_word(const kalyna_spec *spec, uint32_t index);
kl_sig kalyna_first_key_word_of(const kalyna_spec *spec, kl_sig index);
/* The same while `seed` is high. While `second_block` is, that block's first word, and otherwise 0.
 */
kl_sig kalyna_key_word_to_read(const kalyna_spec *spec, kl_sig second_block, kl_sig seed,
                               kl_sig index);

/* `width` bits of the key from bit `low`, wrapping round. */
kl_sig kalyna_key_window(kl_sig key, uint32_t low, uint32_t width);
/* The same from one of several evenly spaced places, or zero if `one_hot` is. */
kl_sig kalyna_pick_key(kl_sig one_hot, kl_sig key, uint32_t width);

/* What is added to the intermediate key to give an even round key's tweak: a column for a constant
 * index, and `width` bits, a multiple of 16, for a one-hot one. */
uint64_t kalyna_tweak_constant(uint32_t index);
kl_sig kalyna_tweak_constant_of(kl_sig one_hot_index, uint32_t width);

/* The odd round key that follows an even one. This is only wiring. */
kl_sig kalyna_odd_key(kl_sig even_key);

#endif
