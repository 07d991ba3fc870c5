#include "assess/fault/result.h"

#include <stdlib.h>

enum {
    MOST_SITES_LISTED = 1000 /* for each place */
};

const char *const kl_site_kind_names[2] = {[KL_SITES_FLOPS] = "flops", [KL_SITES_NETS] = "nets"};
const char *const kl_fault_model_names[3] = {
    [KL_FAULT_FLIP] = "flip", [KL_FAULT_STUCK_0] = "stuck0", [KL_FAULT_STUCK_1] = "stuck1"};
const char *const kl_escaped_keys[KL_PLACE_COUNT] = {"escaped_inside", "escaped_at_inputs",
                                                     "escaped_at_outputs"};
const char *const kl_escape_list_keys[KL_PLACE_COUNT] = {"escapes_inside", "escapes_at_inputs",
                                                         "escapes_at_outputs"};

void kl_fault_settings_to_json(const kl_campaign *campaign, json_t *document)
{
    const kl_fault_settings *settings = &campaign->settings;
    const kl_fault_reference *reference = campaign->reference;
    json_t *duration = settings->duration == KL_FAULT_LASTING ? json_string("lasting")
                                                              : json_integer(settings->duration);
    json_object_update_new(json_object_get(document, "settings"),
                           json_pack("{s:s, s:s, s:o, s:i, s:[i,i], s:o?, s:i}", "sites",
                                     kl_site_kind_names[settings->sites], "model",
                                     kl_fault_model_names[settings->model], "duration", duration,
                                     "at_once", (int)settings->strikes, "cycle_range",
                                     settings->first_cycle, settings->last_cycle, "module",
                                     settings->module ? kl_json_text(settings->module) : NULL,
                                     "watch", reference->last_watched - reference->last_end));
}

static void describe_faults(const kl_campaign *campaign, kl_text *text)
{
    static const char *const models[] = {"flipped", "stuck at 0", "stuck at 1"};
    const kl_fault_settings *settings = &campaign->settings;
    const char *kind = kl_site_kind_names[settings->sites];
    if (settings->samples) {
        kl_text_printf(text, "a sample: %u of %zu %s", settings->strikes,
                       campaign->sites.list.count, kind);
    } else {
        kl_text_printf(text, "each of %zu %s", campaign->sites.list.count, kind);
    }
    if (settings->module) {
        kl_text_printf(text, " in %s", settings->module);
    }
    kl_text_printf(text, " %s ", models[settings->model]);
    if (settings->duration == KL_FAULT_LASTING) {
        kl_text_add(text, "for good");
    } else {
        kl_text_printf(text, "for %d cycle%s", settings->duration,
                       settings->duration > 1 ? "s" : "");
    }
    kl_text_printf(text, ", from %s of cycles %d to %d", settings->samples ? "one" : "each",
                   settings->first_cycle, settings->last_cycle);
}

typedef struct {
    uint64_t escapes;
    uint32_t site;
} ranked_site;

static int most_escapes_first(const void *left, const void *right)
{
    const ranked_site *a = left;
    const ranked_site *b = right;
    if (a->escapes != b->escapes) {
        return a->escapes > b->escapes ? -1 : 1;
    }
    return a->site < b->site ? -1 : 1;
}

static json_t *site_row(const kl_fault_tally *tally, uint32_t number)
{
    const kl_campaign *campaign = tally->campaign;
    const kl_fault_site *site = &campaign->sites.list.items[number];
    const kl_site_escapes *escapes = &tally->sites[number];
    const kl_fault fault = kl_campaign_fault(campaign, escapes->first);
    kl_text flags = {0};
    for (uint32_t i = 0; i < fault.count; i++) {
        char *strike = kl_format("%s@%d", fault.strikes[i].site->name, fault.strikes[i].cycle);
        kl_text_add(&flags, "--replay ");
        kl_text_add_shell_word(&flags, strike);
        kl_text_add(&flags, " ");
        free(strike);
    }
    kl_text_printf(&flags, "--run %u", (uint32_t)(escapes->first % KL_LANE_COUNT));
    json_t *row =
        json_pack("{s:o, s:s?, s:o, s:o, s:i, s:o}", "site", kl_json_text(site->name), "cell",
                  site->cell, "module", kl_json_text(campaign->sites.modules.items[site->module]),
                  "escaped", kl_json_count(escapes->count), "first_cycle", fault.strikes[0].cycle,
                  "replay", kl_json_text(flags.bytes));
    kl_text_free(&flags);
    return row;
}

static void add_escapes(const kl_fault_tally *tally, kl_site_place place, json_t *document)
{
    const kl_fault_sites *sites = &tally->campaign->sites;
    ranked_site *ranked = kl_alloc(sites->list.count, sizeof *ranked);
    size_t in_place = 0;
    size_t count = 0;
    for (uint32_t site = 0; site < sites->list.count; site++) {
        in_place += sites->list.items[site].place == place;
        if (sites->list.items[site].place == place && tally->sites[site].count > 0) {
            ranked[count++] = (ranked_site){tally->sites[site].count, site};
        }
    }
    qsort(ranked, count, sizeof *ranked, most_escapes_first);
    json_t *rows = json_array();
    for (size_t i = 0; i < KL_MIN(count, (size_t)MOST_SITES_LISTED); i++) {
        json_array_append_new(rows, site_row(tally, ranked[i].site));
    }
    if (in_place > 0) {
        json_object_set_new(document, kl_escape_list_keys[place],
                            json_pack("{s:s, s:o, s:o, s:O}", "rule", kl_place_rules[place],
                                      "sites", kl_json_count(in_place), "sites_with_escapes",
                                      kl_json_count(count), "worst_sites", rows));
    }
    json_decref(rows);
    free(ranked);
}

static void add_notes(const kl_campaign *campaign, json_t *document)
{
    json_t *notes = kl_notes_of(document);
    kl_json_append_text(notes, "Each fault met one of %d random blocks.", KL_LANE_COUNT);
    if (campaign->sites.clock_nets > 0) {
        kl_json_append_text(notes, "The clock tree is left out: %u net%s.",
                            campaign->sites.clock_nets, campaign->sites.clock_nets > 1 ? "s" : "");
    }
    if (kl_runner_settings(campaign->runner)->netlist->memories.count > 0) {
        kl_json_append_text(notes, "The bits stored in word-level memories are left out.");
    }
    if (!kl_reference_has_alarm(campaign->reference)) {
        kl_json_append_text(
            notes, "The design has no alarm, so it detects nothing. %s",
            campaign->reference->is_protected
                ? "Its output is zero unless it is done, so it counts in every cycle."
                : "Its output counts only when it is done.");
    }
}

void kl_fault_tally_to_json(const kl_fault_tally *tally, json_t *document)
{
    const kl_campaign *campaign = tally->campaign;
    kl_text faults = {0};
    describe_faults(campaign, &faults);
    kl_add_fault_verdict(&tally->total, campaign->settings.samples > 0, faults.bytes, document);
    kl_text_free(&faults);
    for (kl_site_place place = 0; place < KL_PLACE_COUNT; place++) {
        json_object_set_new(document, kl_escaped_keys[place],
                            kl_json_count(tally->escaped_by_place[place]));
    }
    add_notes(campaign, document);
    kl_outcome_map_to_json(&tally->map, (const char *const *)campaign->sites.modules.items,
                           document);
    for (kl_site_place place = 0; place < KL_PLACE_COUNT; place++) {
        add_escapes(tally, place, document);
    }
}
