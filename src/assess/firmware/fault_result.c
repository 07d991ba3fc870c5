#include "assess/firmware/fault_result.h"

#include <inttypes.h>
#include <stdlib.h>

#include "assess/firmware/fault_replay.h"
#include "assess/firmware/place.h"
#include "base/name_map.h"

enum {
    MOST_SITES_LISTED = 1000
};

/* An instruction of the program, however often it runs. */
typedef struct {
    uint32_t address;
    uint32_t function;
    uint64_t escapes;
    uint64_t first_escape; /* that fault's number */
} site;

struct kl_firmware_tally {
    const kl_firmware_campaign *campaign;
    site *sites; /* by address */
    size_t site_count;
    KL_LIST(const char *) functions;
    kl_outcome_counts total;
    uint64_t crashed;
    kl_outcome_map map;
};

static int by_address(const void *left, const void *right)
{
    const site *a = left;
    const site *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

static void list_sites(kl_firmware_tally *counts)
{
    const kl_firmware_campaign *campaign = counts->campaign;
    site *sites = kl_alloc(campaign->chosen.count, sizeof *sites);
    for (size_t i = 0; i < campaign->chosen.count; i++) {
        sites[i].address = campaign->addresses.items[campaign->chosen.items[i]];
    }
    qsort(sites, campaign->chosen.count, sizeof *sites, by_address);
    kl_name_map numbers = {0};
    for (size_t i = 0; i < campaign->chosen.count; i++) {
        const uint32_t address = sites[i].address;
        if (counts->site_count > 0 && sites[counts->site_count - 1].address == address) {
            continue;
        }
        const char *name = kl_function_at(campaign->target->image, address);
        if (kl_name_map_get(&numbers, name) == KL_NONE) {
            kl_name_map_set(&numbers, name, (uint32_t)counts->functions.count);
            KL_PUSH(counts->functions, name);
        }
        sites[counts->site_count++] = (site){address, .function = kl_name_map_get(&numbers, name)};
    }
    kl_name_map_free(&numbers);
    counts->sites = sites;
}

kl_firmware_tally *kl_firmware_tally_new(const kl_firmware_campaign *campaign)
{
    const kl_firmware_fault_settings *settings = &campaign->settings;
    kl_firmware_tally *counts = kl_alloc(1, sizeof *counts);
    counts->campaign = campaign;
    list_sites(counts);
    counts->map = kl_outcome_map_new(
        counts->functions.count, settings->first_instruction,
        (uint32_t)(settings->last_instruction - settings->first_instruction + 1));
    return counts;
}

void kl_firmware_tally_free(kl_firmware_tally *counts)
{
    free(counts->map.cells);
    free(counts->functions.items);
    free(counts->sites);
    free(counts);
}

void kl_firmware_tally_add(void *context, uint64_t first, const uint8_t *codes, size_t count)
{
    kl_firmware_tally *counts = context;
    for (size_t i = 0; i < count; i++) {
        const kl_mcu_fault fault = kl_firmware_strike_of(counts->campaign, first + i).fault;
        const site wanted = {.address = counts->campaign->addresses.items[fault.instruction]};
        site *struck =
            bsearch(&wanted, counts->sites, counts->site_count, sizeof wanted, by_address);
        const uint8_t outcome = codes[i] == KL_CRASHED ? KL_HUNG : codes[i];
        counts->total.of[outcome]++;
        counts->crashed += codes[i] == KL_CRASHED;
        kl_outcome_map_add(&counts->map, struck->function, (int32_t)fault.instruction, outcome);
        if (outcome == KL_ESCAPED && struck->escapes++ == 0) {
            struck->first_escape = first + i;
        }
    }
}

static int most_escapes_first(const void *left, const void *right)
{
    const site *a = left;
    const site *b = right;
    if (a->escapes != b->escapes) {
        return a->escapes > b->escapes ? -1 : 1;
    }
    return by_address(left, right);
}

static json_t *site_row(const kl_firmware_tally *counts, const site *each,
                        const kl_listing *listing)
{
    const kl_target *target = counts->campaign->target;
    const kl_firmware_strike strike = kl_firmware_strike_of(counts->campaign, each->first_escape);
    kl_text flags = {0};
    kl_add_replay_flags(&flags, target->cpu, &strike);
    json_t *row = json_object();
    kl_add_code_place(row, target->image, listing, each->address);
    json_object_update_new(row, json_pack("{s:I, s:s}", "escaped", (json_int_t)each->escapes,
                                          "replay", kl_text_string(&flags)));
    kl_text_free(&flags);
    return row;
}

static void add_escapes(kl_firmware_tally *counts, json_t *document)
{
    qsort(counts->sites, counts->site_count, sizeof *counts->sites, most_escapes_first);
    kl_listing *listing = kl_listing_new(counts->campaign->target->image);
    json_t *rows = json_array();
    size_t escaping = 0;
    for (; escaping < counts->site_count && counts->sites[escaping].escapes > 0; escaping++) {
        if (escaping < MOST_SITES_LISTED) {
            json_array_append_new(rows, site_row(counts, &counts->sites[escaping], listing));
        }
    }
    kl_listing_free(listing);
    json_object_update_new(document,
                           json_pack("{s:I, s:{s:I, s:I, s:o}}", "escaped_inside",
                                     (json_int_t)counts->total.of[KL_ESCAPED], "escapes_inside",
                                     "sites", (json_int_t)counts->site_count, "sites_with_escapes",
                                     (json_int_t)escaping, "worst_sites", rows));
}

static void add_verdict(const kl_firmware_tally *counts, json_t *document)
{
    const kl_firmware_campaign *campaign = counts->campaign;
    const kl_firmware_fault_settings *settings = &campaign->settings;
    const bool flips = settings->kind == KL_MCU_FLIP;
    kl_text faults = {0};
    if (campaign->is_sample) {
        kl_text_printf(&faults, "a sample: %sone", flips ? "one register bit flipped before " : "");
    } else {
        kl_text_printf(&faults, "%seach", flips ? "each register bit flipped before " : "");
    }
    kl_text_printf(&faults, " of instructions %d to %d%s%s%s", settings->first_instruction,
                   settings->last_instruction, settings->function ? " in " : "",
                   settings->function ? settings->function : "", flips ? "" : " skipped");
    kl_add_fault_verdict(&counts->total, campaign->is_sample, faults.bytes, document);
    json_object_set_new(document, "crashed", json_integer((json_int_t)counts->crashed));
    kl_text_free(&faults);
}

static void add_notes(const kl_firmware_tally *counts, json_t *notes)
{
    const kl_firmware_campaign *campaign = counts->campaign;
    if (campaign->run_count > 1) {
        kl_json_append_text(notes, "Each fault met one of %u random calls.", campaign->run_count);
    } else {
        kl_json_append_text(notes, "Calls take different paths, so all faults met the same random "
                                   "call. Another --seed gives another.");
    }
    if (counts->crashed > 0) {
        kl_json_append_text(notes,
                            "%" PRIu64 " of the hung calls crashed, on a stray access or a bad "
                            "instruction. A real processor with more memory may run on instead, "
                            "and let a wrong value out.",
                            counts->crashed);
    }
    if (!campaign->target->firmware->returns_alarm) {
        kl_json_append_text(notes, "Without \"returns_alarm\", only a trap counts as detection.");
    }
    if (campaign->settings.kind == KL_MCU_FLIP && campaign->target->cpu->features & KL_CPU_DSP) {
        kl_json_append_text(notes, "The floating-point registers are left out.");
    }
}

void kl_firmware_tally_to_json(kl_firmware_tally *counts, json_t *document)
{
    add_verdict(counts, document);
    add_notes(counts, kl_notes_of(document));
    kl_outcome_map_to_json(&counts->map, counts->functions.items, document);
    json_object_set_new(json_object_get(document, "escape_map"), "in_instructions", json_true());
    add_escapes(counts, document);
}

bool kl_run_firmware_campaign(const kl_firmware_campaign *campaign, json_t *document,
                              kl_error *error)
{
    kl_firmware_tally *counts = kl_firmware_tally_new(campaign);
    const bool ok = kl_inject_firmware_faults(campaign, (kl_work_range){0, campaign->fault_count},
                                              kl_firmware_tally_add, counts, error);
    if (ok) {
        kl_firmware_tally_to_json(counts, document);
    }
    kl_firmware_tally_free(counts);
    return ok;
}
