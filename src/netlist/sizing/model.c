#include "netlist/sizing/model.h"

#include <math.h>
#include <stdlib.h>

/* The part of an output's slew that is charged as delay of the cells after it. */
static const float slew_cost = 0.4F;
/* A buffer earns a place by being this much stronger than the one below it. */
static const float buffer_step = 1.3F;
/* Buffers share a load only roughly evenly, so plans stay below the limit. */
static const float load_margin = 0.9F;

enum {
    TYPICAL_FANOUT = 4
};

/* The mean over both edges of the slowest arc from the pin. */
static float effective_delay(const kl_cell *cell, uint32_t pin, float slew_ns, float load_pf)
{
    float worst[KL_EDGES] = {0, 0};
    for (const kl_timing_arc *arc = cell->arcs; arc < cell->arcs + cell->arc_count; arc++) {
        if (arc->from_pin == pin) {
            const float slew = arc->launches ? 0 : slew_ns;
            const float delay = kl_table_at(&arc->delay_ns, slew, load_pf) +
                                slew_cost * kl_table_at(&arc->slew_ns, slew, load_pf);
            worst[arc->to_edge] = fmaxf(worst[arc->to_edge], delay);
        }
    }
    return (worst[KL_RISE] + worst[KL_FALL]) / 2;
}

/* Beyond the library's limit or its tables, delays are guesses. */
static float load_limit(const kl_cell *cell)
{
    float limit = INFINITY;
    for (const kl_timing_arc *arc = cell->arcs; arc < cell->arcs + cell->arc_count; arc++) {
        const kl_axis loads = arc->delay_ns.columns;
        const float stated = cell->pins[arc->to_pin].max_load_pf;
        limit = fminf(limit, stated > 0 ? stated : INFINITY);
        limit = fminf(limit, loads.count > 1 ? loads.points[loads.count - 1] : INFINITY);
    }
    return limit;
}

typedef struct {
    float wire_pf; /* for each load */
    float load_pf;
    float slew_ns;
    float delay_ns;
} typical_stage;

static float input_load(const kl_cell *cell, uint32_t pin, float wire_pf)
{
    const float *load_pf = cell->pins[pin].capacitance_pf;
    return (load_pf[KL_RISE] + load_pf[KL_FALL]) / 2 + wire_pf;
}

static typical_stage measure_stage(const kl_library *library)
{
    const kl_wire_load *wire = &library->wire_load;
    const kl_cell *inverter = library->inverter;
    typical_stage stage = {
        .wire_pf = wire->pf_per_length * kl_wire_length(wire, TYPICAL_FANOUT) / TYPICAL_FANOUT,
    };
    stage.load_pf = fmaxf(TYPICAL_FANOUT * input_load(inverter, 0, stage.wire_pf), 1e-6F);
    for (uint32_t i = 0; i < inverter->arc_count; i++) {
        stage.slew_ns =
            fmaxf(stage.slew_ns, kl_table_at(&inverter->arcs[i].slew_ns, 0, stage.load_pf));
    }
    stage.slew_ns *= 1.3F; /* most gates have slower edges than an inverter */
    stage.delay_ns = fmaxf(effective_delay(inverter, 0, stage.slew_ns, stage.load_pf), 1e-6F);
    return stage;
}

static float slope(const kl_cell *cell, uint32_t pin, float slew_ns, float low_pf, float high_pf)
{
    const float rise =
        effective_delay(cell, pin, slew_ns, high_pf) - effective_delay(cell, pin, slew_ns, low_pf);
    return fmaxf(rise / (high_pf - low_pf), 1e-6F);
}

/* Each line is drawn through the loads that suit the cell's strength. */
static kl_cell_model fit(const kl_cell *cell, const typical_stage *stage)
{
    kl_cell_model model = {.limit_pf = load_limit(cell) * load_margin};
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        const float rough =
            slope(cell, pin, stage->slew_ns, stage->load_pf / 4, 4 * stage->load_pf);
        const float high_pf = fmaxf(1.2F * stage->delay_ns / rough, stage->load_pf);
        const float low_pf = high_pf / 5;
        model.kohm[pin] = slope(cell, pin, stage->slew_ns, low_pf, high_pf);
        model.intrinsic_ns[pin] =
            effective_delay(cell, pin, stage->slew_ns, low_pf) - model.kohm[pin] * low_pf;
        model.input_pf[pin] = input_load(cell, pin, stage->wire_pf);
    }
    return model;
}

static void choose_buffers(kl_models *models)
{
    const kl_cell *smallest = models->library->buffer;
    float last_kohm = INFINITY;
    for (uint32_t i = 0; smallest && i < smallest->size_count; i++) {
        const kl_cell *buffer = smallest->sizes[i];
        const float kohm = kl_model_of(models, buffer)->kohm[0];
        if (kohm * buffer_step < last_kohm && models->buffer_count < KL_MAX_BUFFER_TYPES) {
            models->buffers[models->buffer_count++] = buffer;
            last_kohm = kohm;
        }
    }
}

kl_models kl_models_new(const kl_library *library)
{
    const typical_stage stage = measure_stage(library);
    kl_models models = {
        .library = library,
        .cells = kl_alloc(library->cell_count, sizeof *models.cells),
        .port_pf = (float)library->output_load_pf + stage.wire_pf,
        .stage_ns = stage.delay_ns,
    };
    for (uint32_t i = 0; i < library->cell_count; i++) {
        models.cells[i] = fit(&library->cells[i], &stage);
    }
    choose_buffers(&models);
    return models;
}

void kl_models_free(kl_models *models)
{
    free(models->cells);
}
