#include "explore/parts.h"

#include <stdlib.h>

#include "base/file.h"
#include "flow/tool.h"
#include "routines/build.h"
#include "routines/catalogue.h"

static bool add_option_files(const kl_configuration *configuration, kl_text *digests,
                             kl_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < configuration->core->option_count; i++) {
        if (configuration->values[i] && kl_option_takes_file(&configuration->core->options[i])) {
            kl_text content = {0};
            ok = kl_read_file(configuration->values[i], &content, error);
            kl_text_add(digests, kl_digest_of(kl_text_string(&content), content.length).hex);
            kl_text_free(&content);
        }
    }
    return ok;
}

/* A compiler that is missing fails its own points only. */
static void add_compiler(const kl_configuration *configuration, json_t *identity)
{
    kl_error ignored;
    const kl_cpu *cpu = kl_cpu_named(kl_configuration_value(configuration, "cpu"), &ignored);
    if (cpu && !json_object_get(identity, kl_tools[kl_compiler_of(cpu)].name)) {
        char *version = kl_tool_version(kl_compiler_of(cpu), &ignored);
        json_object_set_new(identity, kl_tools[kl_compiler_of(cpu)].name,
                            kl_json_text(version ? version : "missing"));
        free(version);
    }
}

static void set_digest(json_t *identity, const char *key, const kl_text *text)
{
    const kl_digest digest = kl_digest_of(kl_text_string(text), text->length);
    json_object_set_new(identity, key, json_string(digest.hex));
}

bool kl_identify_sweep(const kl_sweep_run *run, json_t *identity, kl_error *error)
{
    const kl_sweep *sweep = run->sweep;
    kl_text points = {0};
    kl_text files = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->points.count; i++) {
        const kl_point *point = &sweep->points.items[i];
        json_t *options = kl_configuration_json(&point->configuration);
        kl_text_printf(&points, "%s %s ", point->configuration.core->name,
                       kl_goal_name(point->goal));
        kl_json_format(&points, options);
        json_decref(options);
        ok = add_option_files(&point->configuration, &files, error);
        if (sweep->is_firmware) {
            add_compiler(&point->configuration, identity);
        }
    }
    set_digest(identity, "points", &points);
    set_digest(identity, "the options' files", &files);
    json_object_update(identity, json_object_get(run->conditions, "tools"));
    json_object_del(identity, "keylathe"); /* the shard's header has it */
    const json_t *settings = json_object_get(run->conditions, "settings");
    json_object_set_new(identity, "library",
                        json_string(kl_json_string(settings, "library_digest")));
    json_object_set_new(identity, "--traces",
                        json_integer((json_int_t)run->settings->assessed_traces));
    kl_text_free(&files);
    kl_text_free(&points);
    return ok;
}

void kl_write_sweep_part(const kl_sweep_run *run, kl_shard_place place, kl_shard_writer *shard)
{
    json_t *points = json_array();
    for (size_t i = place.number - 1; i < run->point_count; i += place.count) {
        const kl_point_outcome *outcome = &run->outcomes[i];
        json_array_append_new(
            points, json_pack("{s:i, s:o?, s:O?}", "status", (int)outcome->status, "reason",
                              outcome->reason ? kl_json_text(outcome->reason) : NULL, "measurement",
                              outcome->measurement));
    }
    kl_shard_put_json(shard, points);
    json_decref(points);
}

static bool read_outcome(const json_t *point, kl_point_outcome *outcome)
{
    const json_int_t status = json_integer_value(json_object_get(point, "status"));
    const char *reason = json_string_value(json_object_get(point, "reason"));
    json_t *measurement = json_object_get(point, "measurement");
    measurement = json_is_object(measurement) ? measurement : NULL;
    const bool passed = status == KL_OK && !reason && measurement;
    const bool failed = status > KL_OK && status <= KL_SYSTEM_FAILED && reason;
    if (passed || failed) {
        kl_point_outcome_clear(outcome);
        *outcome = (kl_point_outcome){json_incref(measurement), (kl_status)status,
                                      reason ? kl_format("%s", reason) : NULL};
    }
    return passed || failed;
}

bool kl_read_sweep_part(kl_sweep_run *run, kl_shard_reader *shard, kl_error *error)
{
    json_t *points = kl_shard_get_json(shard, error);
    if (!points) {
        return false;
    }
    const kl_shard_place place = kl_shard_reader_header(shard)->place;
    size_t taken = 0;
    bool ok = true;
    for (size_t i = place.number - 1; ok && i < run->point_count; i += place.count) {
        ok = read_outcome(json_array_get(points, taken++), &run->outcomes[i]);
    }
    ok = ok && taken == json_array_size(points);
    json_decref(points);
    return ok || kl_shard_refuse(shard, "it does not hold one outcome for each point", error);
}

bool kl_sweep_part_is_sound(const kl_sweep_run *run, kl_shard_place place)
{
    for (size_t i = place.number - 1; i < run->point_count; i += place.count) {
        if (!run->outcomes[i].measurement || run->outcomes[i].reason) {
            return false;
        }
    }
    return true;
}

void kl_lose_sweep_part(kl_sweep_run *run, kl_shard_place place, const kl_error *cause)
{
    for (size_t i = place.number - 1; i < run->point_count; i += place.count) {
        kl_point_outcome *outcome = &run->outcomes[i];
        if (!outcome->measurement) {
            kl_point_outcome_clear(outcome);
            *outcome = (kl_point_outcome){NULL, cause->status, kl_format("%s", cause->message)};
        }
    }
}
