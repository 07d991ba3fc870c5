/* A network of gates that computes a set of S-boxes, and its text format (docs/optimise-sbox.md).
 */
#ifndef KL_LOGIC_SBOX_CIRCUIT_H
#define KL_LOGIC_SBOX_CIRCUIT_H

#include "base/text.h"
#include "logic/sbox/gate.h"
#include "logic/sbox/sbox.h"

/* Signals are numbered: the bits of x, the bits of select, then the gates, each of which reads only
 * earlier signals. */
typedef struct {
    uint32_t input_bits;
    uint32_t select_bits;
    uint32_t output_bits;
    KL_LIST(kl_sbox_gate) gates;
    uint32_t outputs[KL_SBOX_MAX_BITS];
} kl_sbox_circuit;

/* A circuit with the set's ports and no gates yet. */
kl_sbox_circuit kl_sbox_circuit_start(const kl_sbox_set *set);
kl_sbox_circuit kl_sbox_circuit_copy(const kl_sbox_circuit *circuit);
void kl_sbox_circuit_free(kl_sbox_circuit *circuit);

/* The number of input signals, which is also the signal of the first gate. */
uint32_t kl_sbox_circuit_inputs(const kl_sbox_circuit *circuit);
uint32_t kl_sbox_circuit_signals(const kl_sbox_circuit *circuit);
/* Returns the new gate's signal. */
uint32_t kl_sbox_circuit_add(kl_sbox_circuit *circuit, kl_sbox_gate gate);

/* For each signal, the most gates on a path to it. To free(). */
uint32_t *kl_sbox_circuit_levels(const kl_sbox_circuit *circuit) KL_NEVER_NULL;
uint32_t kl_sbox_circuit_depth(const kl_sbox_circuit *circuit);
/* Drops the gates that no output needs, and sorts the rest by level. */
void kl_sbox_circuit_tidy(kl_sbox_circuit *circuit);

/* Compares the circuit with the set on every input. A difference is a failed check. */
bool kl_sbox_circuit_check(const kl_sbox_circuit *circuit, const kl_sbox_set *set, kl_error *error);

typedef struct {
    char text[12];
} kl_sbox_name;

/* Such as "x3", "s0" or "g17". */
kl_sbox_name kl_sbox_signal_name(const kl_sbox_circuit *circuit, uint32_t signal);

/* `name` is for messages. On failure there is nothing to free. */
bool kl_sbox_circuit_parse(const char *text, const char *name, kl_sbox_circuit *circuit,
                           kl_error *error);
/* Each line of `comment`, which may be NULL, goes after the first line, behind a "#". */
void kl_sbox_circuit_print(const kl_sbox_circuit *circuit, const char *comment, kl_text *text);

#endif
