#include "drive/reloader.h"

#include <stdlib.h>

#include "design/reload_streams.h"
#include "drive/planes.h"

enum {
    WORD_BITS = 32
};

struct kl_reloader {
    const kl_design *design;
    const kl_binding *binding;
    kl_sim *sim;
    kl_lanes *key;
    uint32_t *words; /* by lane, and then as kl_interleave_streams() gives them */
    uint32_t sent[KL_LANE_COUNT];
    kl_lanes sending;
};

static bool bind_pin(const kl_binder *bind, const kl_port_reference *reference, bool output,
                     uint32_t width, const kl_net **nets)
{
    const uint32_t line = bind->design->reload->line;
    kl_port port;
    if (!kl_binder_resolve(bind, line, reference, output, &port)) {
        return false;
    }
    if (port.width != width) {
        return KL_BIND_FAIL(bind, line, "'%s' has a width of %u here, but \"reload\" needs %u",
                            port.name, port.width, width);
    }
    *nets = kl_arena_duplicate(&bind->binding->arena, port.nets, width, sizeof *port.nets);
    return output || kl_binder_claim(bind, line, &port);
}

bool kl_bind_reload(const kl_binder *bind)
{
    const kl_reload *reload = bind->design->reload;
    kl_binding *binding = bind->binding;
    return bind_pin(bind, &reload->data, false, WORD_BITS * reload->stream_count,
                    &binding->reload.data) &&
           bind_pin(bind, &reload->valid, false, 1, &binding->reload.valid) &&
           bind_pin(bind, &reload->ready, true, 1, &binding->reload.ready);
}

kl_reloader *kl_reloader_new(const kl_design *design, const kl_binding *binding, kl_sim *sim)
{
    const kl_reload *reload = design->reload;
    if (!reload || kl_design_has_steps(design)) {
        return NULL;
    }
    kl_reloader *reloader = kl_alloc(1, sizeof *reloader);
    reloader->design = design;
    reloader->binding = binding;
    reloader->sim = sim;
    reloader->key = kl_alloc(binding->value_net_count, sizeof *reloader->key);
    reloader->words =
        kl_alloc((size_t)KL_LANE_COUNT * reload->stream_count * reload->words, sizeof(uint32_t));
    return reloader;
}

void kl_reloader_free(kl_reloader *reloader)
{
    if (reloader) {
        free(reloader->key);
        free(reloader->words);
        free(reloader);
    }
}

kl_lanes *kl_reloader_value(const kl_reloader *reloader, kl_net net)
{
    return &reloader->key[net - reloader->binding->first_value_net];
}

static uint32_t *words_of(const kl_reloader *reloader, uint32_t lane)
{
    const kl_reload *reload = reloader->design->reload;
    return &reloader->words[(size_t)lane * reload->stream_count * reload->words];
}

/* The first stream has the most significant bits, as a value's first byte does. */
void kl_reloader_drive(kl_reloader *reloader)
{
    const uint32_t streams = reloader->design->reload->stream_count;
    const uint32_t bits = WORD_BITS * streams;
    kl_lanes planes[WORD_BITS * KL_MAX_DESIGN_PATHS] = {0};
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        for (uint32_t i = 0; i < streams && kl_lane_get(&reloader->sending, lane); i++) {
            kl_lanes *lowest = &planes[bits - WORD_BITS * (i + 1)];
            uint32_t word = words_of(reloader, lane)[reloader->sent[lane] * streams + i];
            for (; word != 0; word &= word - 1) {
                kl_lane_set(&lowest[__builtin_ctz(word)], lane, true);
            }
        }
    }
    for (uint32_t bit = 0; bit < bits; bit++) {
        *kl_sim_input(reloader->sim, reloader->binding->reload.data[bit]) = planes[bit];
    }
    *kl_sim_input(reloader->sim, *reloader->binding->reload.valid) = reloader->sending;
}

void kl_reloader_power_up(kl_reloader *reloader)
{
    reloader->sending = kl_lanes_all(false);
    kl_reloader_drive(reloader);
}

static void begin_streams(kl_reloader *reloader, const kl_lanes *lanes)
{
    const kl_reload *reload = reloader->design->reload;
    const uint32_t key_bytes = reloader->design->model->key_bytes;
    uint8_t *keys = kl_alloc(KL_LANE_COUNT, key_bytes);
    kl_planes_to_bytes(reloader->design, reloader->key, 8 * key_bytes, keys);
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        if (kl_lane_get(lanes, lane)) {
            kl_interleave_streams(reload, keys + (size_t)lane * key_bytes, key_bytes,
                                  words_of(reloader, lane));
            reloader->sent[lane] = 0;
            kl_lane_set(&reloader->sending, lane, true);
        }
    }
    free(keys);
}

void kl_reloader_observe(kl_reloader *reloader)
{
    const kl_binding *binding = reloader->binding;
    const kl_lanes taken =
        kl_lanes_and(reloader->sending, *kl_sim_value(reloader->sim, *binding->reload.ready));
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        if (kl_lane_get(&taken, lane) &&
            ++reloader->sent[lane] == reloader->design->reload->words) {
            kl_lane_set(&reloader->sending, lane, false);
        }
    }
    const kl_lanes *loading = kl_sim_input(reloader->sim, binding->key_load);
    if (kl_lanes_any(loading)) {
        begin_streams(reloader, loading);
    }
}
