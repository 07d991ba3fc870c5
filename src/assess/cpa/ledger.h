/* The scans of an attack that shards have made, each shard on its own points.
 *
 * What an attack scans next depends on what it has found. So a shard follows the attack as far as
 * the ledger reaches, and adds its part of each scan that is due then. */
#ifndef KL_ASSESS_CPA_LEDGER_H
#define KL_ASSESS_CPA_LEDGER_H

#include "assess/cpa/scan.h"
#include "shard/reader.h"
#include "shard/writer.h"

typedef struct kl_cpa_ledger kl_cpa_ledger;

kl_cpa_ledger *kl_cpa_ledger_new(size_t byte_count, size_t point_count);
void kl_cpa_ledger_free(kl_cpa_ledger *ledger);

/* Takes the rest of the shard's payload. Shards come in order. */
bool kl_cpa_ledger_read(kl_cpa_ledger *ledger, kl_shard_reader *shard, kl_error *error);

/* As kl_cpa_scan(), but takes the scores from the ledger if it has them. */
bool kl_cpa_ledger_scan(kl_cpa_ledger *ledger, const kl_cpa_scan_plan *plan, kl_cpa_scores *scores,
                        kl_error *error);

/* From now on a scan that the ledger lacks covers this shard's points only, and gives no scores:
 * their `peaks` are NULL. */
void kl_cpa_ledger_divide(kl_cpa_ledger *ledger, kl_shard_place place);
/* Writes those partial scans. */
void kl_cpa_ledger_write(const kl_cpa_ledger *ledger, kl_shard_writer *shard);

#endif
