/* What the files behind measure.h share. Each step adds its keys to `result`. */
#ifndef KL_EXPLORE_MEASURE_STEPS_H
#define KL_EXPLORE_MEASURE_STEPS_H

#include "explore/measure.h"

#include "flow/tool.h"

bool kl_measure_cells(const kl_design *design, const kl_measure_settings *settings, json_t *result,
                      kl_error *error);
bool kl_measure_fpga(const kl_design *design, const kl_measure_settings *settings, json_t *result,
                     kl_error *error);

/* Sets `verified`, `failure`, the cycle counts, the latency and the throughput. A period of 0 is
 * unknown. */
void kl_measure_add_run(json_t *result, const kl_design *design, const kl_verification *run,
                        double period_ns);

/* Records the tool's version among the `tools`. */
bool kl_measure_add_version(json_t *result, kl_tool tool, kl_error *error);

/* Sets the key to the value when that is known and finite, and else to null. */
void kl_set_figure(json_t *object, const char *key, bool known, double value);

#endif
