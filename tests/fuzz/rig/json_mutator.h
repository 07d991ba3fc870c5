/* Mutates JSON a member at a time, since most changes of bytes only test Jansson's parser. */
#ifndef KL_TESTS_FUZZ_JSON_MUTATOR_H
#define KL_TESTS_FUZZ_JSON_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

/* libFuzzer calls these if a target defines them. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *result, size_t room, unsigned seed);

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed);
/* Grafts a member of `other` onto `data`. */
size_t fuzz_cross_json(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                       uint8_t *result, size_t room, unsigned seed);

#endif
