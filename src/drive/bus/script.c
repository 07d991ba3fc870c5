#include "drive/bus/script.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "design/serial_frame.h"
#include "drive/bus/values.h"
#include "drive/bus/words.h"

enum {
    MAX_WORDS = 1000 * 1000
};

typedef struct {
    const kl_binder *bind;
    kl_bound_bus *buses;
    KL_LIST(kl_move) moves;
    uint32_t word_count;
    bool *is_moved; /* for each net of a value: whether some step writes or reads it */
} compiler;

static bool bind_pin(const kl_binder *bind, const kl_bus *bus, kl_bus_pin pin, kl_wires *wires)
{
    kl_port part;
    const bool is_output = kl_pin_is_output(pin);
    if (!kl_binder_resolve(bind, bus->line, &bus->ports[pin].port, is_output, &part) ||
        (!is_output && !kl_binder_claim(bind, bus->line, &part))) {
        return false;
    }
    *wires = (kl_wires){part.nets, part.width, bus->ports[pin].is_active_low};
    return part.width == 1 || !kl_pin_is_one_bit(pin) ||
           KL_BIND_FAIL(bind, bus->line, "the pin %s has one bit, but '%s' has %u",
                        bus->protocol->pins[pin].name, part.name, part.width);
}

static void add_frame_fields(kl_bound_bus *bus)
{
    bus->is_serial = true;
    bus->pins[KL_PIN_ADDRESS].width = KL_SERIAL_ADDRESS_BITS;
    bus->pins[KL_PIN_WRITE_DATA].width = KL_SERIAL_WORD_BITS;
    bus->pins[KL_PIN_READ_DATA].width = KL_SERIAL_WORD_BITS;
}

static bool bind_buses(compiler *compile)
{
    const kl_design *design = compile->bind->design;
    compile->buses =
        kl_arena_alloc(&compile->bind->binding->arena, design->bus_count, sizeof *compile->buses);
    for (uint32_t i = 0; i < design->bus_count; i++) {
        for (kl_bus_pin pin = 0; pin < KL_PIN_COUNT; pin++) {
            if (design->buses[i].ports[pin].port.name &&
                !bind_pin(compile->bind, &design->buses[i], pin, &compile->buses[i].pins[pin])) {
                return false;
            }
        }
        if (design->buses[i].protocol->is_serial) {
            add_frame_fields(&compile->buses[i]);
        }
    }
    return true;
}

static bool check_constants_fit(const kl_binder *bind, const kl_bus_step *step, uint32_t width)
{
    const uint32_t needed =
        KL_MAX(kl_bit_string_width(&step->constant), kl_bit_string_width(&step->mask));
    return needed <= width ||
           KL_BIND_FAIL(bind, step->line, "this step needs %u bits, but its port has %u", needed,
                        width);
}

static bool check_address(const kl_binder *bind, const kl_move *move)
{
    const kl_bus_step *step = move->step;
    const uint32_t width = move->address_pins.width;
    if (step->has_address != (width > 0)) {
        return KL_BIND_FAIL(bind, step->line, "%s",
                            width > 0 ? "this step needs an \"address\""
                                      : "this step has an \"address\", but its bus has none");
    }
    return width == 0 || width >= 64 || move->address >> width == 0 ||
           KL_BIND_FAIL(bind, step->line,
                        "the address 0x%" PRIx64 " does not fit the bus's %u bits; if they count "
                        "words, set \"stride\" to 1",
                        move->address, width);
}

/* `word` has all but the phase and the place in the script. */
static void add_word(compiler *compile, kl_move word, const kl_bus_phase *phases, uint32_t pauses)
{
    word.first_of_word = (uint32_t)compile->moves.count;
    for (uint32_t i = 0; phases && i < KL_MAX_PHASES && phases[i].handshakes[0].raised[0]; i++) {
        word.phase = &phases[i];
        KL_PUSH(compile->moves, word);
    }
    word.phase = NULL;
    for (uint32_t i = 0; i < pauses; i++) {
        KL_PUSH(compile->moves, word);
    }
    compile->moves.items[compile->moves.count - 1].ends_word = true;
}

static bool add_transfer(compiler *compile, const kl_bus_step *step, kl_step_list list);

static bool add_words(compiler *compile, kl_move word, kl_wires value, uint32_t width)
{
    const kl_design *design = compile->bind->design;
    const kl_bus_step *step = word.step;
    const kl_bus *bus = &design->buses[step->bus];
    const bool writes = step->kind == KL_STEP_WRITE;
    kl_cut_value cut;
    if (!kl_cut_into_words(compile->bind, &word, value, &cut)) {
        return false;
    }
    compile->word_count += cut.word_count;
    if (compile->word_count > MAX_WORDS) {
        return KL_BIND_FAIL(compile->bind, step->line,
                            "with this one, the steps move more words than the limit of %d",
                            MAX_WORDS);
    }
    const int64_t usual_stride = bus->protocol->counts_bytes ? (width + 7) / 8 : 1;
    for (uint32_t index = 0; index < cut.word_count; index++) {
        kl_take_word(compile->bind, &cut, index, &word);
        word.address =
            step->address + index * (uint64_t)(step->has_stride ? step->stride : usual_stride);
        if (!check_address(compile->bind, &word) ||
            (step->poll && !add_transfer(compile, step->poll, KL_STEPS_FOR_A_BLOCK))) {
            return false;
        }
        add_word(compile, word, writes ? bus->protocol->write : bus->protocol->read,
                 bus->protocol->is_serial ? 1
                 : writes                 ? 0
                                          : bus->read_latency);
    }
    return true;
}

static bool add_transfer(compiler *compile, const kl_bus_step *step, kl_step_list list)
{
    const kl_bound_bus *bus = &compile->buses[step->bus];
    const bool writes = step->kind == KL_STEP_WRITE;
    const bool reads_elsewhere = !writes && bus->pins[KL_PIN_READ_ADDRESS].width > 0;
    const kl_move word = {
        .step = step,
        .bus = bus,
        .address_pins = bus->pins[reads_elsewhere ? KL_PIN_READ_ADDRESS : KL_PIN_ADDRESS],
        .watched = bus->pins[KL_PIN_READ_DATA],
    };
    const uint32_t width = bus->pins[writes ? KL_PIN_WRITE_DATA : KL_PIN_READ_DATA].width;
    if (writes && width > 0 && !step->value.name && !step->constant.bytes) {
        return KL_BIND_FAIL(compile->bind, step->line, "this write needs a \"value\"");
    }
    kl_wires value = {0};
    return check_constants_fit(compile->bind, step, width) &&
           (!step->value.name ||
            kl_bind_value(compile->bind, step, list, compile->is_moved, &value)) &&
           add_words(compile, word, value, width);
}

static bool add_step(compiler *compile, const kl_bus_step *step, kl_step_list list)
{
    if (step->kind != KL_STEP_WAIT && step->kind != KL_STEP_IDLE) {
        return add_transfer(compile, step, list);
    }
    kl_port port = {0};
    if (step->kind == KL_STEP_WAIT &&
        !(kl_binder_resolve(compile->bind, step->line, &step->value, true, &port) &&
          check_constants_fit(compile->bind, step, port.width))) {
        return false;
    }
    add_word(compile, (kl_move){.step = step, .watched = {.nets = port.nets, .width = port.width}},
             NULL, 1);
    return true;
}

static bool add_list(compiler *compile, kl_step_list list)
{
    const kl_bus_steps *steps = &compile->bind->design->steps[list];
    for (uint32_t i = 0; i < steps->count; i++) {
        const size_t first = compile->moves.count;
        if (!add_step(compile, &steps->items[i], list)) {
            return false;
        }
        for (size_t move = first; move < compile->moves.count; move++) {
            compile->moves.items[move].after_step = (uint32_t)compile->moves.count;
        }
    }
    KL_PUSH(compile->moves, (kl_move){0});
    return true;
}

bool kl_bind_script(const kl_binder *bind)
{
    kl_binding *binding = bind->binding;
    kl_script *script = kl_arena_alloc(&binding->arena, 1, sizeof *script);
    compiler compile = {.bind = bind, .is_moved = kl_alloc(binding->value_net_count, sizeof(bool))};
    bool ok = bind_buses(&compile);
    for (kl_step_list list = 0; ok && list < KL_STEP_LIST_COUNT; list++) {
        script->first_moves[list] = (uint32_t)compile.moves.count;
        ok = add_list(&compile, list);
    }
    ok = ok && kl_check_values_moved(bind, compile.is_moved);
    if (ok) {
        script->buses = compile.buses;
        script->moves = kl_arena_duplicate(&binding->arena, compile.moves.items,
                                           compile.moves.count, sizeof *script->moves);
        binding->script = script;
    }
    free(compile.moves.items);
    free(compile.is_moved);
    return ok;
}
