/* What a shell may put in the place of a word that is being typed. */
#ifndef KL_CLI_COMPLETION_OFFER_H
#define KL_CLI_COMPLETION_OFFER_H

#include "base/text.h"

typedef enum {
    KL_OFFER_WORDS,
    KL_OFFER_FILES, /* the shell finds these, and the folders, itself */
    KL_OFFER_FOLDERS,
} kl_offer_kind;

typedef struct {
    kl_offer_kind kind;
    const char *word;
    const char *rest; /* the end of `word` that is being completed, as after "--goal=" */
    kl_text lines;    /* "CANDIDATE<tab>DESCRIPTION" */
} kl_offer;

/* Adds the candidate if it starts with the rest. `description` may be NULL. */
void kl_offer_add(kl_offer *offer, const char *candidate, const char *description);

/* Moves the rest on to the last item of a list. */
void kl_offer_skip_items(kl_offer *offer, const char *separators);

#endif
