/* What `list` says of the KEMs, whose lengths are not a cipher's. */
#ifndef KL_CLI_LIST_KEMS_H
#define KL_CLI_LIST_KEMS_H

#include "algorithms/algorithm.h"
#include "base/json.h"

void kl_print_kems(void);
void kl_add_kem_lengths(json_t *entry, const kl_algorithm *kem);

#endif
