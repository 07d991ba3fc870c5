/* The blank-separated words of a layout tool's file, read from first to last. */
#ifndef KL_FLOW_LAYOUT_WORDS_H
#define KL_FLOW_LAYOUT_WORDS_H

#include "base/text.h"

/* Read the file into `text`, start, and release with kl_text_free(&words.text). */
typedef struct {
    kl_text text;
    const char *word; /* the current one; "" after the last */
    char *rest;
    bool is_damaged; /* a number was wanted, and something else stood there */
} kl_word_reader;

void kl_words_start(kl_word_reader *words);
/* Returns the current word, and moves on. */
const char *kl_words_take(kl_word_reader *words);
double kl_words_number(kl_word_reader *words);

/* In DEF's units, of which the file's unit has `scale`. A "*" repeats `previous`. */
int32_t kl_words_coordinate(kl_word_reader *words, double scale, int32_t previous);
/* Moves on if the current word is this one. */
bool kl_words_accept(kl_word_reader *words, const char *word);
/* Moves past the next such word. False if there is none. */
bool kl_words_pass(kl_word_reader *words, const char *word);

static inline bool kl_words_remain(const kl_word_reader *words)
{
    return *words->word != '\0';
}

#endif
