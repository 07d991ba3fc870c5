/* What the core's modules share. The top module joins them by the names of their ports. */
#ifndef KL_CORES_FRODOKEM_UNIT_H
#define KL_CORES_FRODOKEM_UNIT_H

#include "cores/frodokem/program.h"

/* A module under construction, with the running step among its inputs. A flag that no step of the
 * program has is a constant, so each core gets only the logic of its own operations. */
typedef struct {
    const frodo_spec *spec;
    const frodo_level *level;
    kl_module *module;
    kl_sig is[FRODO_FLAG_COUNT];
    kl_sig begins; /* the step's first cycle, in which nothing moves yet */
    kl_sig last_index;
    kl_sig from;
    kl_sig to;
    kl_sig first_column;
} frodo_unit;

frodo_unit frodo_unit_start(const frodo_program *program, const char *name, const char *purpose);
/* Drops the inputs that were not used. */
kl_module *frodo_unit_finish(const frodo_unit *unit);

/* Of the addresses in the store, and of counts of items. */
uint32_t frodo_index_bits(const frodo_spec *spec);

/* Where a move has got to: in a plain list, and in a matrix of eight rows. */
typedef struct {
    kl_sig index;
    kl_sig row;
    kl_sig column;
} frodo_cursor;

/* Its outputs are SIDE_index, SIDE_row and SIDE_column. */
frodo_cursor frodo_cursor_new(const frodo_unit *unit, const char *side, kl_sig moves);
frodo_cursor frodo_cursor_inputs(const frodo_unit *unit, const char *side);

/* Arithmetic on counters. Each divisor is a power of two. */
kl_sig frodo_quotient(kl_sig value, uint32_t divisor);
/* One bit for each remainder, of which one is high. */
kl_sig frodo_remainder_choice(kl_sig value, uint32_t divisor);
/* The address, in a memory of `words`, of a word of columns in one turn. */
kl_sig frodo_matrix_address(const frodo_spec *spec, kl_sig word, kl_sig turn, uint32_t words);

#endif
