/* A small word-level hardware IR. Functions build modules out of signals.
 *
 * A design owns all of its memory. The first misuse, such as a width mismatch, stays in the design,
 * so callers build freely and check once with kl_rtl_check(). */
#ifndef KL_RTL_RTL_H
#define KL_RTL_RTL_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct kl_rtl kl_rtl;
typedef struct kl_module kl_module;

/* A value of one or more bits. {0} is "no signal", for arguments that are optional. */
typedef struct {
    kl_module *module;
    uint32_t node;
} kl_sig;

/* Expands to an array of signals and its length. */
#define KL_SIGS(...) (const kl_sig[]){__VA_ARGS__}, sizeof((kl_sig[]){__VA_ARGS__}) / sizeof(kl_sig)

kl_rtl *kl_rtl_new(void);
void kl_rtl_free(kl_rtl *rtl);
bool kl_rtl_check(const kl_rtl *rtl, kl_error *error);
/* Records a misuse unless `condition` holds, and returns the condition. */
bool kl_rtl_require(kl_module *module, bool condition, const char *format, ...) KL_PRINTF(3);
/* A string that lives as long as the design. */
const char *kl_rtl_format(kl_rtl *rtl, const char *format, ...) KL_PRINTF(2);
/* Arrays that live as long as the design, and start as zeros. */
void *kl_rtl_alloc(kl_rtl *rtl, size_t count, size_t size);
kl_sig *kl_rtl_signals(kl_rtl *rtl, size_t count);

/* Modules. One that holds registers gets the ports clk_i and rst_ni as it needs them. */
kl_module *kl_module_new(kl_rtl *rtl, const char *name);
kl_module *kl_module_find(const kl_rtl *rtl, const char *name);
kl_rtl *kl_module_rtl(const kl_module *module);
const char *kl_module_name(const kl_module *module);
/* Adds a paragraph to the comment above the module. */
void kl_module_describe(kl_module *module, const char *format, ...) KL_PRINTF(2);
/* Adds a Verilog attribute, such as "keep_hierarchy". */
void kl_module_attribute(kl_module *module, const char *attribute);
/* Tells synthesis tools to optimise the module by itself, so that they neither merge two instances
 * nor move logic across its ports. */
void kl_module_isolate(kl_module *module);

/* Ports. The writer adds _i and _o to their names. */
kl_sig kl_input(kl_module *module, const char *name, uint32_t width);
void kl_output(kl_module *module, const char *name, kl_sig value);

/* Instantiates a finished module, with one signal for each input in order, and returns its first
 * output. kl_result() turns that into any other output of the same instance. */
kl_sig kl_call(const char *instance, kl_module *callee, const kl_sig *inputs, size_t count);
kl_sig kl_result(kl_sig call, const char *output);

/* Registers. The writer adds _q. Every register needs one kl_next(); `enable` is optional. */
kl_sig kl_register(kl_module *module, const char *name, uint32_t width);
kl_sig kl_register_with_reset(kl_module *module, const char *name, uint32_t width, uint64_t value);
void kl_next(kl_sig reg, kl_sig value, kl_sig enable);
/* A signal that is used before its one kl_drive() gives it a value, for instances that feed each
 * other. Pipelining does not take modules with such wires. */
kl_sig kl_wire(kl_module *module, const char *name, uint32_t width);
void kl_drive(kl_sig wire, kl_sig value);
/* rst_ni as a signal. */
kl_sig kl_reset_n(kl_module *module);

uint32_t kl_width(kl_sig signal);
/* Makes the signal a wire of this name, unless it has one or is a constant. */
kl_sig kl_name(const char *name, kl_sig signal);

/* Bits above the 64th are zero. */
kl_sig kl_constant(kl_module *module, uint32_t width, uint64_t value);
bool kl_is_constant(kl_sig signal, uint64_t value);
/* How many bits it takes to count from 0 to count - 1; at least one. */
uint32_t kl_index_width(uint32_t count);

/* Wiring. kl_concat() takes the least significant part first. */
kl_sig kl_slice(kl_sig signal, uint32_t low, uint32_t width);
kl_sig kl_bit(kl_sig signal, uint32_t index);
kl_sig kl_concat(const kl_sig *parts, size_t count);
kl_sig kl_repeat(kl_sig signal, uint32_t times);
/* Word number `index`, counting words of `width` bits from the least significant. */
kl_sig kl_word(kl_sig signal, uint32_t width, uint32_t index);
/* Bit i of the result is bit i + distance of the signal, wrapping round. */
kl_sig kl_rotate_down(kl_sig signal, uint32_t distance);
kl_sig kl_reverse_bytes(kl_sig signal);

/* Logic on operands of equal width. */
kl_sig kl_not(kl_sig a);
kl_sig kl_and(kl_sig a, kl_sig b);
kl_sig kl_or(kl_sig a, kl_sig b);
kl_sig kl_xor(kl_sig a, kl_sig b);
kl_sig kl_add(kl_sig a, kl_sig b);
kl_sig kl_subtract(kl_sig a, kl_sig b);
/* The low half of the product. */
kl_sig kl_multiply(kl_sig a, kl_sig b);
kl_sig kl_equal(kl_sig a, kl_sig b);
kl_sig kl_mux(kl_sig select, kl_sig when_one, kl_sig when_zero);
/* entries[address], from a table of 2^width(address) entries. It is written as a case statement. */
kl_sig kl_lookup(kl_sig address, const uint64_t *entries, uint32_t width);

/* Whether the signal equals a constant. */
kl_sig kl_is(kl_sig signal, uint64_t value);
/* `value` while `enable` is high, and otherwise zero. */
kl_sig kl_gate(kl_sig enable, kl_sig value);
/* The OR of values of which at most one is enabled at any time, while the others are zero. Unlike
 * any other OR, it costs no gadget when masked. */
kl_sig kl_merge(const kl_sig *values, size_t count);
/* The merge of gated values, from a list of enable, value, enable, value, ... */
kl_sig kl_choose(const kl_sig *pairs, size_t count);
/* `count` bits, of which bit number `index` is high. */
kl_sig kl_decode(kl_sig index, uint32_t count);
/* Cuts `words` into one word for each bit of `one_hot`, and gives the chosen word, or zero. */
kl_sig kl_pick(kl_sig one_hot, kl_sig words);
/* The OR of the signals. */
kl_sig kl_any(const kl_sig *signals, size_t count);
/* Whether any bit is high. */
kl_sig kl_nonzero(kl_sig signal);
/* Pads the signal with zeros above, or cuts its top off. */
kl_sig kl_resize(kl_sig signal, uint32_t width);

#endif
