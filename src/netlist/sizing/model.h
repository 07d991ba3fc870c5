/* Straight-line models of the cells' delays. They only rank choices; no figure comes from them. */
#ifndef KL_NETLIST_SIZING_MODEL_H
#define KL_NETLIST_SIZING_MODEL_H

#include "netlist/library.h"

enum {
    KL_MAX_BUFFER_TYPES = 6
};

/* By input pin, delay = intrinsic_ns + kohm * load. It includes what the output's slew costs the
 * next cell, and each input's load includes its share of wire. */
typedef struct {
    float intrinsic_ns[KL_MAX_CELL_INPUTS];
    float kohm[KL_MAX_CELL_INPUTS];
    float input_pf[KL_MAX_CELL_INPUTS];
    float limit_pf;
} kl_cell_model;

typedef struct {
    const kl_library *library;
    kl_cell_model *cells;
    const kl_cell *buffers[KL_MAX_BUFFER_TYPES]; /* each larger and stronger than the one before */
    uint32_t buffer_count;
    float port_pf;
    float stage_ns; /* an inverter that drives four others */
} kl_models;

kl_models kl_models_new(const kl_library *library);
void kl_models_free(kl_models *models);

static inline const kl_cell_model *kl_model_of(const kl_models *models, const kl_cell *cell)
{
    return &models->cells[cell - models->library->cells];
}

#endif
