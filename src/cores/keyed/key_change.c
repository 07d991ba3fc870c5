#include "cores/keyed/key_change.h"

#include "rtl/control.h"
#include "rtl/registers.h"

kl_key_change kl_key_change_new(kl_module *module, uint32_t paths)
{
    return (kl_key_change){.loading = kl_register_with_reset(module, "loading", paths, 0)};
}

kl_sig kl_key_change_go(kl_key_change *change, kl_sig requests, kl_sig busy)
{
    change->requests = kl_name("key_request", requests);
    const kl_sig draining = kl_low_bit(requests.module, "draining");
    const kl_sig go =
        kl_name("key_go", kl_and(draining, kl_not(kl_nonzero(kl_and(change->loading, busy)))));
    kl_set_or_clear(draining, kl_nonzero(requests), go);
    return go;
}

void kl_key_change_finish(const kl_key_change *change, kl_sig finished)
{
    kl_set_or_clear(change->loading, change->requests, finished);
}

/* A timer since the last block is far shallower than the OR of every stage. */
static kl_sig busy_timer(kl_sig accept, uint32_t stages)
{
    kl_module *module = accept.module;
    if (stages == 1) {
        return kl_constant(module, 1, 0);
    }
    const uint32_t bits = kl_index_width(stages);
    const kl_sig left = kl_register(module, "cycles_left", bits);
    const kl_sig busy = kl_low_bit(module, "busy");
    kl_next(left, kl_mux(accept, kl_constant(module, bits, stages - 1), kl_step_by(left, -1)),
            kl_or(accept, busy));
    kl_set_or_clear(busy, accept, kl_is(left, 1));
    return busy;
}

kl_module *kl_block_tracker(const kl_keyed_spec *spec, uint32_t stages)
{
    kl_module *module =
        kl_module_new(spec->rtl, kl_rtl_format(spec->rtl, "%s_tracker", spec->prefix));
    kl_module_describe(module, "Notes which of the pipeline's stages hold a block.");
    const kl_sig accept = kl_input(module, "accept", 1);
    const kl_sig filled = kl_register_with_reset(module, "filled", stages, 0);
    kl_next(filled, kl_shift_in(filled, accept), (kl_sig){0});
    kl_output(module, "done", kl_bit(filled, stages - 1));
    if (spec->mode != KL_KEYS_FIXED) {
        kl_output(module, "busy", busy_timer(accept, stages));
    }
    return module;
}

/* High in the cycle that takes a row's last word. */
static kl_sig count_words(kl_sig taken, uint32_t depth)
{
    kl_module *module = taken.module;
    const uint32_t bits = kl_index_width(depth);
    const kl_sig position = kl_register_with_reset(module, "position", bits, 0);
    const kl_sig at_last = kl_low_bit(module, "at_last_word");
    kl_next(position, kl_gate(kl_not(at_last), kl_step_by(position, 1)), taken);
    kl_next(at_last, kl_is(position, depth - 2), taken);
    return kl_name("row_ends", kl_and(taken, at_last));
}

kl_module *kl_reload_receiver(const kl_keyed_spec *spec)
{
    const kl_reload_shape shape = kl_reload_shape_of(&spec->sites[0]);
    const uint32_t rows = (uint32_t)shape.rows;
    kl_module *module =
        kl_module_new(spec->rtl, kl_rtl_format(spec->rtl, "%s_reloader", spec->prefix));
    kl_module_describe(module,
                       "Shifts the reload stream into %u rows of LUTs, %zu words for each row.",
                       rows, shape.depth);
    const kl_sig go = kl_input(module, "go", 1);
    const kl_sig loading = kl_input(module, "loading", spec->paths);
    const kl_sig valid = kl_input(module, "valid", 1);
    const kl_sig word = kl_input(module, "word", KL_RELOAD_ROW_LUTS * kl_stream_count(spec));
    const kl_sig receiving = kl_low_bit(module, "receiving");
    const kl_sig taken = kl_name("taken", kl_and(valid, receiving));
    const kl_sig row_ends = count_words(taken, (uint32_t)shape.depth);
    const kl_sig row = kl_register_with_reset(module, "row", rows, 1);
    kl_next(row, kl_rotate_down(row, rows - 1), row_ends);
    const kl_sig stream_ends = kl_name("stream_ends", kl_and(row_ends, kl_bit(row, rows - 1)));
    kl_set_or_clear(receiving, go, stream_ends);
    const kl_sig finished = kl_low_bit(module, "finished");
    kl_next(finished, stream_ends, (kl_sig){0});
    kl_sig enables[KL_MAX_PATHS];
    for (uint32_t path = 0; path < spec->paths; path++) {
        enables[path] = kl_gate(kl_and(taken, kl_bit(loading, path)), row);
    }
    kl_output(module, "ready", receiving);
    kl_output(module, "finished", finished);
    kl_output(module, "word", kl_registered("word", word));
    kl_output(module, "enables", kl_registered("enables", kl_concat(enables, spec->paths)));
    return module;
}
