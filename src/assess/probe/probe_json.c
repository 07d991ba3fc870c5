/* The result of a probing test as JSON, and its verdict in words. Declared in probe.h. */
#include <inttypes.h>

#include "assess/probe/probe.h"
#include "assess/probe/statistic.h"

static json_t *position_json(const kl_probe_position *position)
{
    return json_pack("{s:o, s:i}", "net", kl_json_text(position->net), "cycle", position->cycle);
}

static json_t *text_list(const char *const *texts, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, kl_json_text(texts[i]));
    }
    return list;
}

static json_t *finding_json(const kl_probe_finding *finding)
{
    json_t *object = position_json(&finding->probes[0]);
    if (finding->probes[1].net) {
        json_object_set_new(object, "second_net", kl_json_text(finding->probes[1].net));
        json_object_set_new(object, "second_cycle", json_integer(finding->probes[1].cycle));
    }
    json_object_set_new(object, "signals", text_list(finding->signals, finding->signal_count));
    json_object_set_new(object, "evidence", json_real(finding->evidence));
    if (finding->contradicts_proof) {
        json_object_set_new(object, "contradicts_proof", json_true());
    }
    return object;
}

static void add_lists(const kl_probe_result *result, json_t *document)
{
    json_t *findings = json_array();
    for (size_t i = 0; i < result->findings.count; i++) {
        json_array_append_new(findings, finding_json(&result->findings.items[i]));
    }
    json_t *gaps = json_array();
    for (size_t i = 0; i < result->gaps.count; i++) {
        const kl_probe_gap *gap = &result->gaps.items[i];
        json_t *object = position_json(&gap->probe);
        json_object_set_new(object, "bits", json_integer(gap->width));
        json_object_set_new(object, "reason", kl_json_text(gap->reason));
        json_array_append_new(gaps, object);
    }
    json_object_set_new(document, "assumptions",
                        text_list(result->assumptions.items, result->assumptions.count));
    json_object_set_new(document, "findings", findings);
    json_object_set_new(document, "unjudged_probes", gaps);
}

static const char *model_words(const kl_probe_request *request)
{
    if (request->no_glitches) {
        return request->no_transitions ? "neither glitches nor transitions"
                                       : "transitions but no glitches";
    }
    return request->no_transitions ? "glitches but no transitions" : "glitches and transitions";
}

static json_t *verdict_json(const kl_probe_request *request, const kl_probe_result *result)
{
    kl_text text = {0};
    const char *things = request->order == 1 ? "probes" : "pairs of probes";
    if (result->leaking_tests > 0) {
        kl_text_add(&text, "Leakage found");
    } else if (result->unjudged > 0) {
        kl_text_printf(&text,
                       "Inconclusive: %" PRIu64 " of %" PRIu64 " %s are unjudged. The others show "
                       "no leakage",
                       result->unjudged, result->probes, things);
    } else {
        kl_text_add(&text, "No leakage found");
    }
    kl_text_printf(&text,
                   " at order %u with %" PRIu64 " simulations, in the probing model with %s.",
                   request->order, result->simulations, model_words(request));
    json_t *verdict = json_string(kl_text_string(&text));
    kl_text_free(&text);
    return verdict;
}

static void add_settings(const kl_probe_request *request, json_t *settings)
{
    /* The probing model has no delays and no wires. */
    json_object_del(settings, "delays");
    json_object_del(settings, "spef");
    json_object_set_new(settings, "glitches", json_boolean(!request->no_glitches));
    json_object_set_new(settings, "transitions", json_boolean(!request->no_transitions));
    json_object_set_new(settings, "proof",
                        json_boolean(!request->no_proof && !request->no_glitches));
    json_object_set_new(settings, "fixed",
                        json_string(request->fixed_at_random ? "random" : "zero"));
    json_object_set_new(settings, "decrypt", json_boolean(request->decrypt));
    json_object_set_new(settings, "memory_mb", kl_json_count(request->megabytes));
    json_object_set_new(settings, "false_alarm_rate", json_real(KL_PROBE_FALSE_ALARM_RATE));
    json_object_set_new(settings, "effect_size", json_real(KL_PROBE_EFFECT_SIZE));
}

void kl_probe_to_json(const kl_probe_request *request, const kl_probe_result *result,
                      json_t *document)
{
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"order", request->order},
        {"simulations", result->simulations},
        {"probed_cycles", result->cycle_count},
        {"probes", result->probes},
        {"proved", result->proved},
        {"unjudged", result->unjudged},
        {"untested", result->untested},
        {"gadget_runs", result->gadget_runs},
        {"tests", result->tests},
        {"leaking_tests", result->leaking_tests},
        {"contradictions", result->contradictions},
        {"judged_bits", result->judged_width},
        {"passes", result->passes},
    };
    const bool leaks = result->leaking_tests > 0;
    json_object_set_new(document, "verdict", verdict_json(request, result));
    json_object_set_new(document, "leaks", json_boolean(leaks));
    json_object_set_new(document, "passed", json_boolean(!leaks && result->unjudged == 0));
    for (size_t i = 0; i < KL_COUNT(counts); i++) {
        json_object_set_new(document, counts[i].key, kl_json_count(counts[i].value));
    }
    json_object_set_new(document, "max_evidence", json_real(result->max_evidence));
    json_object_set_new(document, "evidence_threshold", json_real(result->threshold));
    add_lists(result, document);
    if (result->doubt && !leaks) {
        kl_json_append_text(kl_notes_of(document), "%s", result->doubt);
    }
    add_settings(request, json_object_get(document, "settings"));
}
