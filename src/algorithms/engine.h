/* How the commands run an algorithm without knowing it: a message passes through in pieces. */
#ifndef KL_ALGORITHMS_ENGINE_H
#define KL_ALGORITHMS_ENGINE_H

#include "base/error.h"
#include "keylathe/crypto.h"

#define KL_UNKNOWN_LENGTH UINT64_MAX

enum {
    KL_LONGEST_BLOCK = 64, /* also the longest key, IV and tag */
    /* The last piece is the whole message or at least this long, so that it holds the tag, the
     * padding and any stolen ciphertext. No piece grows by more. */
    KL_PIECE_MARGIN = 4 * KL_LONGEST_BLOCK,
    KL_MAX_LENGTH_CHOICES = 8,
};

typedef struct kl_algorithm kl_algorithm;
typedef struct kl_hash_key kl_hash_key;

typedef enum {
    KL_PART_IV,
    KL_PART_TAG,
    KL_PART_SEGMENT,
    KL_PART_LENGTH_FIELD,
    KL_SIZED_PARTS,
} kl_sized_part;

/* The lengths that a part may have, in rising order: none if the algorithm lacks it. */
typedef struct {
    size_t items[KL_MAX_LENGTH_CHOICES];
    size_t count;
    size_t usual;
} kl_lengths;

/* An algorithm with all its settings, which have been checked against its row. It holds a key, so
 * wipe it. */
typedef struct {
    const kl_algorithm *algorithm;
    bool decrypt;
    uint8_t key[KL_LONGEST_BLOCK];
    uint8_t iv[KL_LONGEST_BLOCK];
    size_t part_bytes[KL_SIZED_PARTS]; /* 0 for a part that the algorithm lacks */
    uint32_t counter;                  /* the number of the first block, if the mode takes one */
    const uint8_t *aad;
    size_t aad_bytes;
    bool pad;
    const uint8_t *sboxes; /* the user's tables of 256 bytes, one after another, or NULL */
    kl_crypto_path path;
    /* Only for a mode that takes a hash key, whose `key` is a one-time pad. */
    kl_hash_key *hash_key;
    uint32_t lanes; /* how many blocks are interleaved, and so must share a piece; 0 means 1 */
} kl_operation;

/* One run through a message. */
typedef struct {
    uint64_t input_bytes; /* may be KL_UNKNOWN_LENGTH, unless the mode needs it first */
    bool threaded;        /* several pieces may be in work at once */
    bool check_only;      /* decrypt for the sake of the tag, and write no plaintext */
} kl_pass;

/* All pieces but the last are whole blocks. */
typedef struct {
    uint64_t offset;
    const uint8_t *input; /* past offset 0, the block before it can be read too */
    size_t input_bytes;
    bool is_last;
    uint8_t *output;     /* apart from the input, with room for KL_PIECE_MARGIN bytes more */
    size_t output_bytes; /* set by the steps. A MAC's output is its tag. */
} kl_piece;

/* What is done to each piece. Either step may be NULL. */
typedef struct {
    /* First, on any thread and in any order. */
    bool (*independent)(const void *state, kl_piece *piece, kl_error *error);
    /* Then, one piece after another. */
    bool (*ordered)(void *state, kl_piece *piece, kl_error *error);
} kl_steps;

typedef struct {
    size_t state_bytes;  /* the caller allocates the state, and wipes it */
    uint32_t sbox_count; /* how many S-boxes a user may replace */
    kl_lengths (*lengths)(const kl_algorithm *algorithm, kl_sized_part part);
    /* Whether an input may be this long. The message says why not, and what would mend it. */
    bool (*check_length)(const kl_operation *operation, uint64_t input_bytes, kl_error *error);
    /* `operation` must outlast the state. */
    bool (*set_key)(void *state, const kl_operation *operation, kl_error *error);
    /* Starts a message. It may be called again and again under one key. */
    const kl_steps *(*start)(void *state, const kl_pass *pass, kl_error *error);
    /* The code that the key runs on. */
    kl_crypto_path (*path)(const void *state);
} kl_engine;

/* For engines. */

/* Of a part that has one length, or for 0, of one that the algorithm lacks. */
kl_lengths kl_only_length(size_t bytes);
/* A `check_length` that refuses none. */
bool kl_allow_any_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error);
/* What an algorithm with only those two paths runs on, when a user asks for `wanted`. */
kl_crypto_path kl_nearest_avx2_or_portable(kl_crypto_path wanted);
kl_crypto_direction kl_direction_of(const kl_operation *operation);
/* Turns any status but KL_CRYPTO_OK into an error. */
bool kl_library_accepted(kl_crypto_status status, const kl_algorithm *algorithm, kl_error *error);

#endif
