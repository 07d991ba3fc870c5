#include "flow/layout/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

void kl_words_start(kl_word_reader *words)
{
    kl_text_add(&words->text, "\n");
    words->rest = words->text.bytes;
    kl_words_take(words);
}

const char *kl_words_take(kl_word_reader *words)
{
    const char *taken = words->word;
    char *start = words->rest + strspn(words->rest, BLANKS);
    char *end = start + strcspn(start, BLANKS);
    words->word = start;
    words->rest = *end ? end + 1 : end;
    *end = '\0';
    return taken;
}

double kl_words_number(kl_word_reader *words)
{
    static const double largest = 1e8; /* a metre in DEF's units, which still fits 32 bits */
    const char *word = kl_words_take(words);
    char *end = NULL;
    const double number = strtod(word, &end);
    const bool is_sound = end != word && !*end && fabs(number) <= largest;
    words->is_damaged |= !is_sound;
    return is_sound ? number : 0;
}

bool kl_words_accept(kl_word_reader *words, const char *word)
{
    const bool is_there = strcmp(words->word, word) == 0;
    if (is_there) {
        kl_words_take(words);
    }
    return is_there;
}

int32_t kl_words_coordinate(kl_word_reader *words, double scale, int32_t previous)
{
    return kl_words_accept(words, "*") ? previous : (int32_t)lround(scale * kl_words_number(words));
}

bool kl_words_pass(kl_word_reader *words, const char *word)
{
    while (kl_words_remain(words)) {
        if (strcmp(kl_words_take(words), word) == 0) {
            return true;
        }
    }
    return false;
}
