/* design.json, of hardware and of firmware. The folder also holds top.v and top.elf. */
#include <string.h>

#include "design/design.h"
#include "rig/json_mutator.h"
#include "rig/rig.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *result, size_t room, unsigned seed)
{
    return fuzz_cross_json(data, size, other, other_size, result, room, seed);
}

static void check_signals(const kl_signals *signals)
{
    for (uint32_t i = 0; i < signals->count; i++) {
        const kl_signal *signal = &signals->items[i];
        fuzz_touch_string(kl_role_name(signal->role));
        for (uint32_t share = 0; share < signal->share_count; share++) {
            fuzz_touch_string(signal->shares[share].name);
        }
    }
}

static void check_step(const kl_design *design, const kl_bus_step *step)
{
    fuzz_touch_string(kl_step_kind_name(step->kind));
    fuzz_touch_string(step->value.name);
    if (step->kind != KL_STEP_WAIT && step->kind != KL_STEP_IDLE) {
        FUZZ_REQUIRE(step->bus < design->bus_count && design->buses[step->bus].protocol);
    }
    if (step->poll) {
        FUZZ_REQUIRE(step->poll->kind == KL_STEP_POLL || step->poll->kind == KL_STEP_WAIT);
        check_step(design, step->poll);
    }
}

static void check_hardware(const kl_design *design)
{
    FUZZ_REQUIRE(design->top && design->source_count > 0);
    check_signals(&design->inputs);
    check_signals(&design->outputs);
    for (size_t list = 0; list < KL_STEP_LIST_COUNT; list++) {
        for (uint32_t i = 0; i < design->steps[list].count; i++) {
            check_step(design, &design->steps[list].items[i]);
        }
    }
    FUZZ_REQUIRE(!design->reload || design->reload->stream_count <= KL_MAX_DESIGN_PATHS);
    FUZZ_REQUIRE(!kl_design_stalls(design) || design->bus_count > 0);
    if (design->input_varies || design->output_varies) {
        kl_arena arena = {0};
        const kl_design *stretched = kl_design_stretched(design, &arena);
        FUZZ_REQUIRE(kl_design_is_masked(stretched) == kl_design_is_masked(design));
        check_signals(&stretched->inputs);
        check_signals(&stretched->outputs);
        kl_arena_free(&arena);
    }
}

static void check_call(const kl_firmware *firmware, const kl_firmware_call *call)
{
    FUZZ_REQUIRE(!call->arguments[KL_MAX_ARGUMENTS]);
    for (const char *const *argument = call->arguments; *argument; argument++) {
        uint32_t number = 0;
        bool is_long = false;
        FUZZ_REQUIRE(kl_firmware_buffer_named(firmware, *argument) ||
                     kl_parse_firmware_number(*argument, &number, &is_long));
    }
}

static void check_firmware(const kl_firmware *firmware)
{
    FUZZ_REQUIRE(firmware->entry.function && !firmware->buffers[KL_MAX_BUFFERS].name);
    for (const kl_firmware_buffer *buffer = firmware->buffers; buffer->name; buffer++) {
        FUZZ_REQUIRE(buffer->bytes > 0 &&
                     kl_firmware_buffer_named(firmware, buffer->name) == buffer);
        FUZZ_REQUIRE(!buffer->share_of ||
                     kl_firmware_buffer_named(firmware, buffer->share_of)->bytes == buffer->bytes);
        FUZZ_REQUIRE(buffer->role != KL_BUFFER_CONSTANT ||
                     strlen(buffer->value) == 2 * (size_t)buffer->bytes);
    }
    for (size_t i = 0; i < KL_MAX_SETUPS; i++) {
        check_call(firmware, &firmware->setup[i]);
    }
    check_call(firmware, &firmware->entry);
    check_call(firmware, &firmware->finish);
    json_t *written = json_object();
    kl_firmware_add_json(firmware, written);
    FUZZ_REQUIRE(json_object_get(written, "entry"));
    json_decref(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_sources;
    if (!has_sources) {
        has_sources = fuzz_file("top.v", "", 0) && fuzz_file("top.elf", "", 0);
    }
    const char *path = fuzz_file("design.json", data, size);
    const bool is_firmware = memmem(data, size, "\"elf\"", strlen("\"elf\""));
    kl_error error = {0};
    kl_design *design =
        is_firmware ? kl_firmware_design_read(path, &error) : kl_design_read(path, &error);
    if (fuzz_accepted(design != NULL, &error)) {
        if (is_firmware) {
            check_firmware(design->firmware);
        } else {
            check_hardware(design);
        }
    }
    kl_design_free(design);
    return 0;
}
