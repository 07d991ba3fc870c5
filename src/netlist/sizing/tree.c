#include "netlist/sizing/tree.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_ROUNDS = 24,
    LOOK_AHEAD_FROM = 8 /* loads */
};

/* Puts the `count` least critical loads behind `buffer_count` buffers. */
typedef struct {
    uint32_t count;
    uint32_t buffer_count;
    const kl_cell *buffer;
    float cost;
} move;

/* The drivers that moves are judged with: trying all of them would be slow. */
typedef struct {
    const kl_driver *unbuffered;
    const kl_driver *light;
} judges;

/* exp(delay / tau), continued as a straight line where it would overflow. */
static float growth(const kl_tree *tree, float delay_ns)
{
    static const float steepest = 8;
    const float exponent = delay_ns / tree->tau_ns;
    return exponent < steepest ? expf(exponent) : expf(steepest) * (1 + exponent - steepest);
}

/* An overload costs more than any buffers that would mend it. */
static float overload_cost(const kl_tree *tree, float load_pf, float limit_pf)
{
    return load_pf > limit_pf
               ? 200 * (float)tree->models->library->nand2_area_um2 * load_pf / limit_pf
               : 0;
}

static float driver_cost(const kl_tree *tree, const kl_driver *driver, kl_tree_load load)
{
    const float delay_ns = driver->intrinsic_ns + driver->kohm * load.load_pf;
    return driver->cost + tree->tau_ns * load.weight * growth(tree, delay_ns) +
           overload_cost(tree, load.load_pf, driver->limit_pf);
}

static const kl_driver *best_driver(const kl_tree *tree, kl_tree_load load, float *cost)
{
    const kl_driver *best = &tree->drivers.items[0];
    *cost = INFINITY;
    for (size_t i = 0; i < tree->drivers.count; i++) {
        const kl_driver *driver = &tree->drivers.items[i];
        if (driver->cost < *cost && (driver->copies == 1 || driver->copies <= tree->loads.count)) {
            const float candidate = driver_cost(tree, driver, load);
            best = candidate < *cost ? driver : best;
            *cost = KL_MIN(candidate, *cost);
        }
    }
    return best;
}

/* What `load` looks like from before `count` buffers that share it evenly. */
static kl_tree_load behind_buffers(const kl_tree *tree, kl_tree_load load, const kl_cell *buffer,
                                   float count)
{
    const kl_cell_model *model = kl_model_of(tree->models, buffer);
    const float delay_ns = model->intrinsic_ns[0] + model->kohm[0] * load.load_pf / count;
    return (kl_tree_load){count * model->input_pf[0], load.weight * growth(tree, delay_ns), 0};
}

static float judged_cost(const kl_tree *tree, judges drivers, kl_tree_load load)
{
    const float cost = driver_cost(tree, drivers.light, load);
    const float other =
        drivers.light == drivers.unbuffered ? cost : driver_cost(tree, drivers.unbuffered, load);
    return KL_MIN(cost, other);
}

/* The cost of driving `load`, given that later rounds may add levels of middling buffers. */
static float cost_looking_ahead(const kl_tree *tree, judges drivers, kl_tree_load load)
{
    const kl_cell *buffer = tree->models->buffers[(tree->models->buffer_count - 1) / 2];
    const kl_cell_model *model = kl_model_of(tree->models, buffer);
    float best = judged_cost(tree, drivers, load);
    float area = 0;
    while (tree->loads.count >= LOOK_AHEAD_FROM && load.load_pf > 4 * model->input_pf[0]) {
        const float price =
            (float)buffer->area_um2 +
            load.weight * model->input_pf[0] * KL_MIN(model->kohm[0], drivers.light->kohm);
        const float balanced = sqrtf(load.weight * model->kohm[0] * load.load_pf / price);
        const float count =
            KL_MAX(KL_MAX(roundf(balanced), ceilf(load.load_pf / model->limit_pf)), 1);
        if (count * model->input_pf[0] > load.load_pf / 2) {
            break;
        }
        load = behind_buffers(tree, load, buffer, count);
        area += count * (float)buffer->area_um2;
        const float cost = area + judged_cost(tree, drivers, load);
        best = KL_MIN(best, cost);
    }
    return best;
}

static void try_buffer(const kl_tree *tree, judges drivers, move candidate, move *best)
{
    const kl_tree_load all = tree->sums.items[tree->loads.count];
    const kl_tree_load part = tree->sums.items[candidate.count];
    const float limit_pf = kl_model_of(tree->models, candidate.buffer)->limit_pf;
    const float fewest = KL_MIN(ceilf(part.load_pf / limit_pf), (float)candidate.count);
    float previous = INFINITY;
    for (uint32_t count = KL_MAX((uint32_t)fewest, 1U); count <= candidate.count;
         count += 1 + count / 3) {
        const float area = (float)count * (float)candidate.buffer->area_um2;
        kl_tree_load load = behind_buffers(tree, part, candidate.buffer, (float)count);
        load.load_pf += all.load_pf - part.load_pf;
        load.weight += all.weight - part.weight;
        candidate.buffer_count = count;
        candidate.cost = area + overload_cost(tree, part.load_pf / (float)count, limit_pf) +
                         cost_looking_ahead(tree, drivers, load);
        if (candidate.cost < best->cost) {
            *best = candidate;
        }
        if (candidate.cost >= previous) {
            return;
        }
        previous = candidate.cost;
    }
}

/* Tries several borders between the loads that stay on the driver and those that do not. */
static move best_move(const kl_tree *tree, judges drivers, float cost_to_beat)
{
    static const float weight_shares[] = {2, 0.9F, 0.6F, 0.3F, 0.1F, 0.03F, 0.005F};
    const float total_weight = tree->sums.items[tree->loads.count].weight;
    move best = {.cost = cost_to_beat};
    uint32_t count = (uint32_t)tree->loads.count;
    uint32_t tried = 0;
    for (size_t i = 0; i < KL_COUNT(weight_shares); i++) {
        while (count > 0 && tree->sums.items[count].weight > weight_shares[i] * total_weight) {
            count--;
        }
        for (uint32_t type = 0; count > 0 && count != tried && type < tree->models->buffer_count;
             type++) {
            try_buffer(tree, drivers, (move){.count = count, .buffer = tree->models->buffers[type]},
                       &best);
        }
        tried = count;
    }
    return best;
}

/* Where the group that starts at `first` ends, when `groups` are left to share up to `end`. */
static uint32_t group_end(const kl_tree *tree, uint32_t first, uint32_t end, uint32_t groups)
{
    const kl_tree_load *sums = tree->sums.items;
    const float target =
        sums[first].load_pf + (sums[end].load_pf - sums[first].load_pf) / (float)groups;
    uint32_t last = first + 1;
    while (last + groups <= end &&
           (groups == 1 || sums[last].load_pf + sums[last + 1].load_pf < 2 * target)) {
        last++;
    }
    return last;
}

static void apply(kl_tree *tree, move chosen)
{
    kl_tree_load *loads = tree->loads.items;
    uint32_t kept = 0;
    uint32_t next = 0;
    for (uint32_t groups = chosen.buffer_count; groups > 0; groups--) {
        const uint32_t end = group_end(tree, next, chosen.count, groups);
        const uint32_t buffer = (uint32_t)tree->nodes.count;
        KL_PUSH(tree->nodes, (kl_tree_node){chosen.buffer, KL_NONE, 0});
        kl_tree_load group = {0};
        for (; next < end; next++) {
            group.load_pf += loads[next].load_pf;
            group.weight += loads[next].weight;
            tree->nodes.items[loads[next].node].parent = buffer;
        }
        loads[kept] = behind_buffers(tree, group, chosen.buffer, 1);
        loads[kept++].node = buffer;
    }
    while (next < tree->loads.count) {
        loads[kept++] = loads[next++];
    }
    tree->loads.count = kept;
}

static int compare_criticality(const void *first_entry, const void *second_entry)
{
    const kl_tree_load *first = first_entry;
    const kl_tree_load *second = second_entry;
    const float left = first->weight / (first->load_pf + 1e-9F);
    const float right = second->weight / (second->load_pf + 1e-9F);
    if (left != right) {
        return left < right ? -1 : 1;
    }
    return first->node < second->node ? -1 : 1;
}

static kl_tree_load add_up(kl_tree *tree)
{
    KL_RESIZE(tree->sums, tree->loads.count + 1);
    kl_tree_load sum = {0};
    tree->sums.items[0] = sum;
    for (size_t i = 0; i < tree->loads.count; i++) {
        sum.load_pf += tree->loads.items[i].load_pf;
        sum.weight += tree->loads.items[i].weight;
        tree->sums.items[i + 1] = sum;
    }
    return sum;
}

/* Chooses the driver for the loads as they stand, and adds buffers if that is cheaper still. */
static bool improve(kl_tree *tree, bool may_add)
{
    const kl_tree_load all = add_up(tree);
    float cost = 0;
    judges drivers = {best_driver(tree, all, &cost), NULL};
    tree->driver = *drivers.unbuffered;
    if (!may_add || tree->models->buffer_count == 0) {
        return false;
    }
    /* Most nets stop here: not even a buffer without delay would pay for itself. */
    const kl_cell *smallest = tree->models->buffers[0];
    const kl_tree_load lightest = {kl_model_of(tree->models, smallest)->input_pf[0], all.weight, 0};
    float floor = 0;
    drivers.light = best_driver(tree, lightest, &floor);
    if (floor + (float)smallest->area_um2 >= cost) {
        return false;
    }
    qsort(tree->loads.items, tree->loads.count, sizeof *tree->loads.items, compare_criticality);
    add_up(tree);
    const move chosen = best_move(tree, drivers, cost);
    if (chosen.buffer) {
        apply(tree, chosen);
    }
    return chosen.buffer != NULL;
}

void kl_tree_plan(kl_tree *tree)
{
    KL_RESIZE(tree->nodes, tree->loads.count);
    for (uint32_t i = 0; i < tree->loads.count; i++) {
        tree->loads.items[i].node = i;
        tree->nodes.items[i] = (kl_tree_node){NULL, KL_NONE, 0};
    }
    uint32_t round = 0;
    while (improve(tree, round < MAX_ROUNDS)) {
        round++;
    }
    const uint32_t count = (uint32_t)tree->loads.count;
    const uint32_t copies = tree->driver.copies;
    uint32_t next = 0;
    for (uint32_t copy = 0; copies > 1 && copy < copies; copy++) {
        for (const uint32_t end = group_end(tree, next, count, copies - copy); next < end; next++) {
            tree->nodes.items[tree->loads.items[next].node].copy = copy;
        }
    }
}

void kl_tree_free(kl_tree *tree)
{
    free(tree->loads.items);
    free(tree->drivers.items);
    free(tree->nodes.items);
    free(tree->sums.items);
}
