/* Reads the nets of a SPEF file, without regard to any netlist. */
#ifndef KL_NETLIST_SPEF_SYNTAX_H
#define KL_NETLIST_SPEF_SYNTAX_H

#include "base/arena.h"

typedef struct {
    const char *name;      /* unescaped, and spelled as in "u_round.state_q[3]" */
    double capacitance_pf; /* with coupling, as if the neighbours stood still */
    bool includes_pins;
} kl_spef_net;

typedef struct {
    KL_LIST(kl_spef_net) nets;
    bool by_qflow;
    kl_arena names;
} kl_spef;

/* Free the result in any case. */
bool kl_spef_parse(const char *path, kl_spef *spef, kl_error *error);
void kl_spef_free(kl_spef *spef);

#endif
