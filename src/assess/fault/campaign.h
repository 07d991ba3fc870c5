/* Fault campaigns on a netlist. docs/fault.md has the model and the rules. */
#ifndef KL_ASSESS_FAULT_CAMPAIGN_H
#define KL_ASSESS_FAULT_CAMPAIGN_H

#include "assess/fault/outcome_codes.h"

enum {
    KL_MAX_WATCH_CYCLES = 10 * 1000 * 1000
};

typedef struct {
    kl_site_kind sites;
    kl_fault_model model;
    int32_t duration;  /* in cycles, or KL_FAULT_LASTING */
    uint32_t strikes;  /* how many sites a fault hits at once; several need `samples` */
    uint64_t samples;  /* 0 takes every site in every cycle */
    bool all_if_fewer; /* so does a sample that would be no smaller */
    bool no_shortcuts; /* runs every fault from power-up to the end of the watch */
    bool has_cycles;   /* faults begin only in the next two cycles and between them */
    int32_t first_cycle;
    int32_t last_cycle;
    const char *module; /* only sites in this module or instance; or NULL */
    uint32_t watch;     /* see kl_fault_reference_new() */
    uint32_t jobs;
    uint64_t seed;
} kl_fault_settings;

/* Every flop, flipped once, in every cycle. */
static inline kl_fault_settings kl_fault_defaults(void)
{
    return (kl_fault_settings){.duration = 1, .strikes = 1, .jobs = 1};
}

/* The faults are numbered in the order of their cycles. */
typedef struct {
    kl_fault_settings settings; /* with the cycles filled in */
    kl_runner *runner;
    kl_fault_reference *reference;
    kl_fault_sites sites;
    uint64_t fault_count;
    uint64_t *cycle_ends; /* for each cycle, how many faults begin in it or before */
} kl_campaign;

/* The design and the netlist must outlive it. A design that misbehaves without any fault is
 * KL_CHECK_FAILED. */
kl_campaign *kl_campaign_new(const kl_design *design, const kl_netlist *netlist,
                             const kl_fault_settings *settings, kl_error *error);
void kl_campaign_free(kl_campaign *campaign);

static inline uint32_t kl_campaign_cycles(const kl_campaign *campaign)
{
    return (uint32_t)(campaign->settings.last_cycle - campaign->settings.first_cycle) + 1;
}

/* Fault number `index` meets the reference's run number index % KL_LANE_COUNT. */
kl_fault kl_campaign_fault(const kl_campaign *campaign, uint64_t index);

/* No outcome depends on the number of jobs, or on the shortcuts. */
void kl_campaign_run(kl_campaign *campaign, kl_outcome_sink *sink, void *context);
/* The same for some faults, at least one, from a multiple of KL_LANE_COUNT on. */
void kl_campaign_run_range(kl_campaign *campaign, kl_work_range faults, kl_outcome_sink *sink,
                           void *context);

#endif
