/* What tvla prints. Declared in job.h. */
#include <stdio.h>
#include <stdlib.h>

#include "base/wrap.h"
#include "cli/trace_wording.h"
#include "cli/tvla/job.h"
#include "flow/description.h"

enum {
    MOST_PRINTED = 5
};

static void add_place(kl_text *text, const json_t *peak)
{
    const char *unit = kl_time_key(peak);
    kl_text_printf(text, "%s %.0f", unit, kl_json_number(peak, unit));
    if (json_object_get(peak, "partner_sample")) {
        char *partner = kl_format("partner_%s", unit);
        kl_text_printf(text, " with %.0f", kl_json_number(peak, partner));
        free(partner);
    }
}

static void add_peaks(kl_text *text, const json_t *document)
{
    kl_text_printf(text, "Max |t| is %s, at ", kl_t_text(document, "max_t").text);
    add_place(text, json_object_get(document, "peak"));
    kl_text_printf(text, ". The threshold is %s, and %.0f of %.0f samples pass it.\n",
                   kl_t_text(document, "threshold").text,
                   kl_json_number(document, "samples_beyond_threshold"),
                   kl_json_number(document, "samples"));
    if (kl_json_number(document, "traces_to_detection") > 0) {
        kl_text_printf(text, "The leak shows from %.0f traces on.\n",
                       kl_json_number(document, "traces_to_detection"));
    }
    /* Firmware's instructions say more than its peaks. */
    const json_t *peaks =
        json_object_get(document, "instructions") ? NULL : json_object_get(document, "leaking");
    for (size_t i = 0; i < KL_MIN(json_array_size(peaks), MOST_PRINTED); i++) {
        kl_text_printf(text, "%s  t = %8s  ", i == 0 ? "\nWorst:\n" : "",
                       kl_t_text(json_array_get(peaks, i), "t").text);
        add_place(text, json_array_get(peaks, i));
        kl_text_add(text, "\n");
    }
}

static void add_suspects(kl_text *text, const json_t *document, const char *key, const char *name)
{
    const json_t *list = json_object_get(document, key);
    if (!list) {
        return;
    }
    kl_text_printf(text, "\nShare of %s in the worst cycles:\n%s", key,
                   json_array_size(list) > 0 ? "" : "  none stands out\n");
    for (size_t i = 0; i < KL_MIN(json_array_size(list), MOST_PRINTED); i++) {
        const json_t *row = json_array_get(list, i);
        kl_text_printf(text, "  %6s%%  %s", kl_t_text(row, "share_percent").text,
                       kl_json_string(row, name));
        if (json_object_get(row, "cycle")) {
            kl_text_printf(text, " (cycle %.0f)", kl_json_number(row, "cycle"));
        }
        kl_text_add(text, "\n");
    }
}

static void add_halves(kl_text *text, const json_t *document)
{
    const json_t *halves = json_object_get(document, "halves");
    if (json_array_size(halves) == 0) {
        kl_text_add(text,
                    "The halves of the set cannot be compared: one lacks traces of a group.\n");
        return;
    }
    const bool first_leaks = json_is_true(json_object_get(json_array_get(halves, 0), "leaks"));
    const char *finding = first_leaks ? "agree: both leak" : "agree: neither leaks alone";
    kl_text_printf(text, "The halves of the set %s (max |t| %s and %s).\n",
                   json_is_true(json_object_get(document, "halves_agree")) ? finding : "disagree",
                   kl_t_text(json_array_get(halves, 0), "max_t").text,
                   kl_t_text(json_array_get(halves, 1), "max_t").text);
}

static void add_checks(kl_text *text, const json_t *document)
{
    const json_t *orders = json_object_get(document, "orders");
    kl_text_add(text, "Max |t| of single samples:");
    for (size_t i = 0; i < json_array_size(orders); i++) {
        const json_t *row = json_array_get(orders, i);
        kl_text_printf(text, "%s %s at order %zu%s", i > 0 ? "," : "", kl_t_text(row, "max_t").text,
                       i + 1, json_is_true(json_object_get(row, "leaks")) ? " (leaks)" : "");
    }
    kl_text_add(text, ".\nNot normal, by Jarque-Bera at 1%:");
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        const json_t *row = json_array_get(json_object_get(document, "groups"), group);
        kl_text_printf(text, "%s %.0f of %.0f varying samples in group %zu", group > 0 ? "," : "",
                       kl_json_number(row, "not_normal"), kl_json_number(row, "varying_samples"),
                       group);
    }
    kl_text_add(text, ".\n");
}

static void print_summary(const json_t *document)
{
    kl_text text = {0};
    kl_text_printf(&text, "%s\n", kl_json_string(document, "verdict"));
    add_peaks(&text, document);
    kl_tvla_add_firmware_blame(&text, document);
    add_suspects(&text, document, "modules", "module");
    add_suspects(&text, document, "nets", "net");
    kl_text_add(&text, "\n");
    add_halves(&text, document);
    add_checks(&text, document);
    if (json_object_get(document, "power_model")) {
        kl_text_add_wrapped(&text, "Power model: ", "  ", kl_json_string(document, "power_model"));
    }
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
    kl_print_notes(document);
}

bool kl_tvla_conclude(const kl_tvla_job *job, const kl_findings *findings, json_t *document,
                      kl_error *error)
{
    json_t *settings = json_object_get(document, "settings");
    json_object_set_new(settings, "bivariate", json_boolean(job->statistics.bivariate));
    json_object_set_new(settings, "window",
                        json_integer((json_int_t)findings->result->groups->shape.window));
    if (job->analysis.json) {
        kl_json_print(document);
    } else {
        print_summary(document);
    }
    const char *folder = job->analysis.output;
    return (!folder || kl_tvla_write_report(folder, findings, document, error)) &&
           (!kl_curve_leaks(&findings->result->tested) ||
            KL_FAIL(error, KL_CHECK_FAILED, "leakage found: max |t| is %s, and the threshold %s",
                    kl_t_text(document, "max_t").text, kl_t_text(document, "threshold").text));
}
