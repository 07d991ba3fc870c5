/* Chooses the state in round 4 and decrypts from there. Parts of a cipher are run as its model with
 * fewer rounds and some round keys zero. */
#include "assess/tvla/specific.h"

#include <string.h>

#include "base/text.h"
#include "keylathe/aes_reference.h"
#include "keylathe/kalyna_reference.h"

enum {
    ROUND = 4,
    AES_BYTES = 16,
    /* In both ciphers the row shift leaves this byte in place, and the next two lie in another
     * column, so the choices do not disturb each other. */
    SUBSTITUTED = 0,
    MIXED = 8,
    KEYED = 9
};

static void make_for_kalyna(const kl_model *model, const uint8_t *key, uint8_t *block)
{
    kl_kalyna_sboxes sboxes;
    kl_kalyna_reference cipher;
    kl_kalyna_sboxes_init(&sboxes, model->sboxes);
    kl_kalyna_reference_init(&cipher, model->block_bytes, key, model->key_bytes, &sboxes);
    kl_kalyna_reference one_round = cipher;
    memset(one_round.round_keys, 0, sizeof one_round.round_keys);
    one_round.rounds = 1;

    block[MIXED] = 0;
    block[KEYED] = (uint8_t)(cipher.round_keys[ROUND][KEYED / 8] >> (8 * (KEYED % 8)));
    kl_kalyna_reference_decrypt(&one_round, block, block);
    block[SUBSTITUTED] = sboxes.inverse[0][0];
    kl_kalyna_reference_encrypt(&one_round, block, block);

    memset(cipher.round_keys[ROUND], 0, sizeof cipher.round_keys[ROUND]);
    cipher.rounds = ROUND;
    kl_kalyna_reference_decrypt(&cipher, block, block);
}

/* AES's last round has no column mix, so undoing the mix takes a model of two rounds. */
static void make_for_aes(const kl_model *model, const uint8_t *key, uint8_t *block)
{
    kl_aes_reference cipher;
    kl_aes_reference_init(&cipher, key, model->key_bytes);
    uint8_t *round_key = &cipher.round_keys[(size_t)ROUND * AES_BYTES];
    kl_aes_reference last_round = cipher;
    memset(last_round.round_keys, 0, sizeof last_round.round_keys);
    last_round.rounds = 1;
    kl_aes_reference two_rounds = last_round;
    two_rounds.rounds = 2;

    block[MIXED] = 0;
    block[KEYED] = round_key[KEYED];
    kl_aes_reference_encrypt(&last_round, block, block);
    kl_aes_reference_decrypt(&two_rounds, block, block);
    kl_aes_reference_encrypt(&last_round, block, block);
    block[SUBSTITUTED] = 0;

    memset(round_key, 0, AES_BYTES);
    cipher.rounds = ROUND;
    kl_aes_reference_decrypt(&cipher, block, block);
}

bool kl_has_specific_test(const kl_model *model)
{
    return model && !model->wrapping &&
           (kl_starts_with(model->name, "kalyna-") || kl_model_is_aes(model));
}

void kl_make_specific(const kl_model *model, const uint8_t *key, uint8_t *block)
{
    if (kl_model_is_aes(model)) {
        make_for_aes(model, key, block);
    } else {
        make_for_kalyna(model, key, block);
    }
}
