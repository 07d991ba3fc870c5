/* Faults in firmware: which there are, and what each does to a call. */
#ifndef KL_ASSESS_FIRMWARE_FAULT_CAMPAIGN_H
#define KL_ASSESS_FIRMWARE_FAULT_CAMPAIGN_H

#include "assess/fault/outcome_codes.h"
#include "assess/fault/outcomes.h"
#include "drive/firmware/spread.h"

typedef struct {
    kl_mcu_fault_kind kind;
    uint64_t most_faults; /* with more possible, this many are sampled; 0 for the default */
    bool has_range; /* only the next two instructions and those between, counted as they run */
    int32_t first_instruction;
    int32_t last_instruction;
    const char *function; /* only this function's own instructions; or NULL */
    uint64_t seed;
    uint32_t threads;
} kl_firmware_fault_settings;

typedef struct {
    const kl_target *target;
    kl_firmware_fault_settings settings; /* with the range filled in */
    kl_call_batch reference;             /* the runs that faults meet, as they end without one */
    uint32_t run_count;                  /* 1 when their paths differ */
    KL_LIST(uint32_t) addresses;         /* of each instruction as it runs */
    KL_LIST(uint32_t) chosen;            /* the instructions that faults may strike */
    uint64_t fault_count;
    bool is_sample;
} kl_firmware_campaign;

/* Close it afterwards, even on failure. */
bool kl_firmware_campaign_open(kl_firmware_campaign *campaign, const kl_target *target,
                               const kl_firmware_fault_settings *settings, kl_error *error);
void kl_firmware_campaign_close(kl_firmware_campaign *campaign);

typedef struct {
    kl_mcu_fault fault;
    uint32_t run;
} kl_firmware_strike;

/* `number` is below the campaign's fault count. */
kl_firmware_strike kl_firmware_strike_of(const kl_firmware_campaign *campaign, uint64_t number);

/* RISC-V's register 0 holds nothing. */
static inline uint32_t kl_first_flipped_register(const kl_cpu *cpu)
{
    return cpu->family == KL_CPU_RV32 ? 1 : 0;
}

void kl_load_strike(const kl_firmware_campaign *campaign, kl_call_batch *batch, size_t call,
                    const kl_firmware_strike *strike);
/* After that call has run. */
kl_fault_outcome kl_judge_strike(const kl_firmware_campaign *campaign, kl_call_batch *batch,
                                 size_t call, uint32_t run);

/* Hands on the codes in order. */
bool kl_inject_firmware_faults(const kl_firmware_campaign *campaign, kl_work_range faults,
                               kl_outcome_sink *sink, void *context, kl_error *error);

#endif
