/* Digests of what a run assesses, for the identity of its shards. */
#ifndef KL_CLI_SHARDS_IDENTITY_H
#define KL_CLI_SHARDS_IDENTITY_H

#include "cli/firmware_subject.h"
#include "cli/subject.h"
#include "traces/source.h"

/* It has one of the first three. */
typedef struct {
    const kl_subject *gates;
    const kl_firmware_subject *firmware;
    kl_trace_source *files;
    const char *spef; /* the file of the gates' wires, or NULL */
} kl_assessed;

bool kl_identify_assessed(const kl_assessed *assessed, json_t *run, kl_error *error);

#endif
