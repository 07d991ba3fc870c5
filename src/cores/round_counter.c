#include "cores/round_counter.h"

#include "rtl/control.h"

kl_sig kl_count_in_direction(kl_sig count, kl_sig decrypt, uint32_t last)
{
    return kl_mux(decrypt, kl_subtract(kl_constant(count.module, kl_width(count), last), count),
                  count);
}

kl_round_counter kl_count_rounds(kl_sig start, kl_sig decrypt, uint32_t steps)
{
    kl_module *module = start.module;
    const uint32_t bits = kl_index_width(steps);
    const kl_sig step = kl_register_with_reset(module, "step", bits, 0);
    kl_round_counter counter = {
        .idle = kl_name("idle", kl_is(step, 0)),
        .last = kl_name("last", kl_is(step, steps - 1)),
        .number = kl_name("number", kl_count_in_direction(step, decrypt, steps - 1)),
        .done = kl_low_bit(module, "done"),
    };
    counter.first = kl_name("first", kl_and(start, counter.idle));
    counter.middle = kl_name("middle", kl_not(kl_or(counter.idle, counter.last)));
    counter.running = kl_name("running", kl_or(start, kl_not(counter.idle)));
    kl_next(step, kl_gate(kl_not(counter.last), kl_step_by(step, 1)), counter.running);
    kl_next(counter.done, counter.last, (kl_sig){0});
    return counter;
}
