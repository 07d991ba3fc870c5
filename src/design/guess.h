/* Guesses what a module's ports are for, from their names and widths. */
#ifndef KL_DESIGN_GUESS_H
#define KL_DESIGN_GUESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t width;
    bool is_output;
} kl_port_facts;

/* A role of design.json, or "clock" or "reset"; NULL when the name suggests nothing. */
const char *kl_guess_role(const kl_port_facts *port);

bool kl_guess_active_low(const char *reset_name);

/* Whether one of the name's words, such as "aes" in "myAes128_top", is in the space-separated list.
 */
bool kl_name_has_word(const char *name, const char *words);

#endif
