#include "cores/keccak/buffer_control.h"

#include "rtl/control.h"
#include "rtl/registers.h"

/* The lane now moving is number `count` - 1, given that it is no later one. */
static kl_sig is_lane_count(kl_sig lanes_done, uint32_t count)
{
    return kl_bit(lanes_done, count - 2);
}

/* A message that ends with a full word needs one more lane, of padding alone. */
static kl_sig track_padding(const keccak_spec *spec, const keccak_buffer_events *events,
                            kl_sig lane_filled)
{
    if (spec->suffix == 0) {
        return kl_constant(lane_filled.module, 1, 0);
    }
    const kl_sig pads = kl_low_bit(lane_filled.module, "pads");
    const kl_sig ends_full = kl_and(events->last, kl_bit(events->keep, KL_KECCAK_LANE_BYTES - 1));
    kl_next(pads, kl_and(kl_not(pads), ends_full), lane_filled);
    return pads;
}

static kl_sig flag(kl_sig reg, kl_sig set, kl_sig clear)
{
    kl_next(reg, kl_or(set, kl_and(reg, kl_not(clear))), (kl_sig){0});
    return reg;
}

static void control_filling(const keccak_spec *spec, const keccak_buffer_events *events,
                            kl_sig fills, kl_sig drained, keccak_buffer_control *buffer)
{
    const kl_sig lane_filled = kl_name("lane_filled", kl_and(fills, buffer->part.is_last));
    const kl_sig pads = track_padding(spec, events, lane_filled);
    const kl_sig is_open = kl_name("is_open", kl_not(kl_or(buffer->is_full, buffer->ended)));
    kl_drive(fills, kl_and(is_open, kl_or(events->in_valid, pads)));
    buffer->in_ready = kl_and(kl_and(is_open, kl_not(pads)), buffer->part.is_last);
    buffer->kept = kl_name("kept", kl_gate(kl_not(pads), events->keep));

    const kl_sig ends_block = is_lane_count(buffer->lanes_done, spec->rate_lanes);
    const kl_sig ends_message =
        spec->suffix == 0
            ? ends_block
            : kl_name("has_padding", kl_not(kl_bit(buffer->kept, KL_KECCAK_LANE_BYTES - 1)));
    flag(buffer->is_full, kl_and(lane_filled, kl_or(ends_block, ends_message)),
         events->exchange_ends);
    flag(buffer->ended, kl_and(lane_filled, ends_message),
         spec->is_extendable ? kl_constant(fills.module, 1, 0) : drained);
}

/* Returns whether the block's last lane goes to the output register now. */
static kl_sig control_draining(const keccak_spec *spec, const keccak_buffer_events *events,
                               kl_sig drains, keccak_buffer_control *buffer)
{
    kl_module *module = drains.module;
    const kl_sig has_output = kl_low_bit(module, "has_output");
    const kl_sig lane_drained = kl_name("lane_drained", kl_and(drains, buffer->part.is_last));
    const kl_sig drained =
        kl_name("drained",
                kl_and(lane_drained, is_lane_count(buffer->lanes_done, keccak_output_lanes(spec))));
    buffer->out_valid = flag(kl_low_bit(module, "out_valid"), lane_drained, events->out_ready);
    buffer->is_empty =
        kl_not(flag(has_output, kl_and(events->exchange_ends, events->squeezing), drained));
    buffer->stops = kl_and(kl_and(buffer->out_valid, events->out_ready), events->stop);
    kl_drive(drains, kl_and(has_output, kl_or(kl_not(buffer->out_valid), events->out_ready)));
    return drained;
}

static keccak_buffer_control control_buffer(const keccak_spec *spec,
                                            const keccak_buffer_events *events)
{
    kl_module *module = events->in_valid.module;
    const kl_sig fills = kl_wire(module, "fills", 1);
    keccak_buffer_control buffer = {
        .lanes_done = kl_register_with_reset(module, "lanes_done", spec->rate_lanes, 0),
        .drains = kl_wire(module, "drains", 1),
        .is_full = kl_low_bit(module, "is_full"),
        .ended = kl_low_bit(module, "ended"),
    };
    buffer.steps = kl_name("steps", kl_or(fills, buffer.drains));
    buffer.part = keccak_count_words(spec, "part", buffer.steps);
    const kl_sig drained = control_draining(spec, events, buffer.drains, &buffer);
    control_filling(spec, events, fills, drained, &buffer);
    if (spec->is_extendable) {
        kl_clear_registers(kl_name("stops", buffer.stops));
    }
    const kl_sig rewinds =
        kl_name("rewinds", kl_or(kl_or(events->exchange_ends, drained), buffer.stops));
    const kl_sig one_more = kl_resize(
        kl_concat(KL_SIGS(kl_constant(module, 1, 1), buffer.lanes_done)), spec->rate_lanes);
    kl_next(buffer.lanes_done, kl_gate(kl_not(rewinds), one_more),
            kl_or(rewinds, kl_and(buffer.steps, buffer.part.is_last)));
    return buffer;
}

void keccak_control_buffer(const keccak_spec *spec, const keccak_buffer_events *events,
                           keccak_buffer_control *buffer)
{
    kl_submodule unit = kl_submodule_start(events->in_valid.module, "keccak_buffer_control");
    kl_module_describe(unit.module, "Fills the buffer until a block or the message ends, waits for "
                                    "the sponge, and at last drains the output.");
    keccak_buffer_events inside = {0};
    inside.in_valid = kl_import(&unit, "in_valid", events->in_valid);
    inside.keep = kl_import(&unit, "in_keep", events->keep);
    inside.last = kl_import(&unit, "in_last", events->last);
    inside.out_ready = kl_import(&unit, "out_ready", events->out_ready);
    inside.stop = kl_import(&unit, "out_stop", events->stop);
    inside.exchange_ends = kl_import(&unit, "exchange_ends", events->exchange_ends);
    inside.squeezing = kl_import(&unit, "squeezing", events->squeezing);
    *buffer = control_buffer(spec, &inside);
    const kl_submodule_output outputs[] = {
        {"part", &buffer->part.number},  {"lanes_done", &buffer->lanes_done},
        {"steps", &buffer->steps},       {"drains", &buffer->drains},
        {"kept", &buffer->kept},         {"is_full", &buffer->is_full},
        {"ended", &buffer->ended},       {"is_empty", &buffer->is_empty},
        {"in_ready", &buffer->in_ready}, {"out_valid", &buffer->out_valid},
        {"stops", &buffer->stops},
    };
    for (size_t i = 0; i < KL_COUNT(outputs); i++) {
        kl_export(&unit, outputs[i].name, outputs[i].signal, *outputs[i].signal);
    }
    kl_submodule_finish(&unit, "buffer_control");
}
