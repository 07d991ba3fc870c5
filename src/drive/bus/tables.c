#include "drive/bus/tables.h"

#include <stdlib.h>

#include "design/reload_streams.h"
#include "drive/planes.h"

enum {
    WORD_BITS = 32
};

void kl_bind_tables(const kl_design *design, kl_binding *binding)
{
    kl_port *tables = &binding->tables;
    tables->name = KL_RELOAD_VALUE;
    tables->width = WORD_BITS * design->reload->words * design->reload->stream_count;
    tables->nets = kl_arena_alloc(&binding->arena, tables->width, sizeof *tables->nets);
    for (uint32_t bit = 0; bit < tables->width; bit++) {
        tables->nets[bit] = binding->first_value_net + binding->value_net_count++;
    }
}

static void fill_lane(const kl_design *design, const uint8_t *key, uint32_t lane, kl_lanes *planes)
{
    const kl_reload *reload = design->reload;
    const size_t count = (size_t)reload->words * reload->stream_count;
    uint32_t *words = kl_alloc(count, sizeof *words);
    kl_interleave_streams(reload, key, design->model->key_bytes, words);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t bit = 0; bit < WORD_BITS; bit++) {
            kl_lane_set(&planes[i * WORD_BITS + bit], lane, (words[i] >> bit) & 1);
        }
    }
    free(words);
}

void kl_spell_out_key(const kl_design *design, const kl_bus_side *side, const kl_lanes *lanes)
{
    const uint32_t key_bytes = design->model->key_bytes;
    uint8_t *keys = kl_alloc(KL_LANE_COUNT, key_bytes);
    kl_planes_to_bytes(design, kl_side_value(side, side->binding->key->nets[0]), 8 * key_bytes,
                       keys);
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        if (kl_lane_get(lanes, lane)) {
            fill_lane(design, keys + (size_t)lane * key_bytes, lane,
                      kl_side_value(side, side->binding->tables.nets[0]));
        }
    }
    free(keys);
}
