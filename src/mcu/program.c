/* Finds room for a plan's buffers and stack beside an image's sections. */
#include <stdio.h>
#include <stdlib.h>

#include "mcu/layout.h"

enum {
    DEFAULT_INSTRUCTION_LIMIT = 50000000,
    STACK_SIZE = 256 * 1024,
    LARGEST_BUFFER = 1 << 20,
    /* Buffers stand this far apart, so that an overrun meets nothing. */
    BUFFER_SPACING = 1 << 21,
    AREA_SIZE = 1 << 26,
    AVR_GAP = 8,
    AVR_LEAST_STACK = 32,
};

typedef struct {
    const char *name;
    uint32_t architecture;
    uint32_t flash_size;
    uint32_t ram_start;
    uint32_t ram_end;
} avr_device;

/* For each architecture of avr-gcc, the device that has the most RAM. */
static const avr_device avr_devices[] = {
    {"atmega88", 4, 0x2000, 0x100, 0x500},
    {"atmega644", 5, 0x10000, 0x100, 0x1100},
    {"atmega1284p", 51, 0x20000, 0x100, 0x4100},
    {"atmega2560", 6, 0x40000, 0x200, 0x2200},
};

uint64_t kl_instruction_limit(const kl_mcu_layout *layout, const kl_mcu_call *call,
                              uint32_t function)
{
    const bool has_own = function == layout->measured && call->instruction_limit != 0;
    return has_own ? call->instruction_limit : layout->instruction_limit;
}

static void add_region(kl_mcu_program *program, const char *name, uint32_t address, uint32_t size,
                       bool writable)
{
    program->regions[program->layout.region_count++] =
        (kl_section){.name = name, .address = address, .size = size, .writable = writable};
}

static bool place_in_variable(kl_mcu_program *program, uint32_t index, kl_error *error)
{
    const kl_mcu_buffer *buffer = &program->plan.buffers[index];
    const kl_symbol *symbol = kl_image_symbol(program->image, buffer->symbol, error);
    if (!symbol) {
        return false;
    }
    const uint32_t count = program->layout.region_count;
    const uint32_t region = kl_find_region(program->regions, count, symbol->address, buffer->size);
    if (region == count || (symbol->size != 0 && symbol->size < buffer->size)) {
        return KL_FAIL(error, KL_BAD_INPUT, "the buffer %s has %u bytes, but %s has %u",
                       buffer->name, buffer->size, symbol->name, symbol->size);
    }
    if (!program->regions[region].writable) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the buffer %s cannot be in %s, which is read-only; drop its const",
                       buffer->name, symbol->name);
    }
    program->layout.buffers[index].address = symbol->address;
    return true;
}

/* Moves `next` past the buffers. */
static bool place_buffers(kl_mcu_program *program, uint32_t *next, kl_error *error)
{
    kl_mcu_layout *layout = &program->layout;
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_mcu_buffer *buffer = &program->plan.buffers[i];
        if (buffer->size > LARGEST_BUFFER) {
            return KL_FAIL(error, KL_BAD_INPUT, "the buffer %s has %u bytes; the most is %d",
                           buffer->name, buffer->size, LARGEST_BUFFER);
        }
        layout->buffers[i] =
            (kl_placed_buffer){*next, buffer->size, layout->data_size, buffer->secret};
        layout->data_size += buffer->size;
        if (!buffer->symbol) {
            add_region(program, buffer->name, *next, buffer->size, buffer->writable);
            *next += layout->family == KL_CPU_AVR ? buffer->size + AVR_GAP : BUFFER_SPACING;
        } else if (!place_in_variable(program, i, error)) {
            return false;
        }
    }
    return true;
}

static bool area_is_free(const kl_mcu_program *program, uint32_t start)
{
    for (uint32_t i = 0; i < program->layout.region_count; i++) {
        const kl_section *region = &program->regions[i];
        if (region->address < start + AREA_SIZE && region->address + region->size > start) {
            return false;
        }
    }
    return program->layout.generator_address - start >= AREA_SIZE;
}

/* The area lies where a Cortex-M may both run code and keep data. */
static bool place_in_free_area(kl_mcu_program *program, kl_error *error)
{
    uint32_t start = 0x30000000;
    while (start > 0 && !area_is_free(program, start)) {
        start -= AREA_SIZE;
    }
    if (start == 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s leaves no room for buffers below 0x34000000",
                       kl_image_path(program->image));
    }
    program->layout.return_address = start;
    uint32_t next = start + BUFFER_SPACING;
    if (!place_buffers(program, &next, error)) {
        return false;
    }
    add_region(program, "the stack", next, STACK_SIZE, true);
    return true;
}

static const avr_device *find_avr_device(const kl_image *image, kl_error *error)
{
    const uint32_t architecture = kl_image_flags(image) & 0x7F;
    for (size_t i = 0; i < KL_COUNT(avr_devices); i++) {
        if (avr_devices[i].architecture == architecture) {
            return &avr_devices[i];
        }
    }
    kl_error_set(error, KL_BAD_INPUT,
                 "%s is for avr%u; build it for an ATmega, as with -mmcu=atmega2560",
                 kl_image_path(image), architecture);
    return NULL;
}

static bool place_on_avr(kl_mcu_program *program, kl_error *error)
{
    kl_mcu_layout *layout = &program->layout;
    const avr_device *device = find_avr_device(program->image, error);
    if (!device) {
        return false;
    }
    snprintf(layout->device, sizeof layout->device, "%s", device->name);
    layout->return_address = device->flash_size - 2;
    uint32_t next = KL_AVR_RAM + device->ram_start;
    for (uint32_t i = 0; i < layout->region_count; i++) {
        const kl_section *section = &program->regions[i];
        const bool fits = section->address < KL_AVR_RAM
                              ? section->address + section->size <= layout->return_address
                              : section->address >= KL_AVR_RAM + device->ram_start;
        if (!fits) {
            return KL_FAIL(
                error, KL_BAD_INPUT, "%s: %s does not fit the memory of an %s; link with -mmcu=%s",
                kl_image_path(program->image), section->name, device->name, device->name);
        }
        next = KL_MAX(next, section->address + section->size + AVR_GAP);
    }
    if (!place_buffers(program, &next, error)) {
        return false;
    }
    const uint32_t end = KL_AVR_RAM + device->ram_end;
    if (next + AVR_LEAST_STACK > end) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the variables and buffers take %u bytes, and an %s has %u for them and "
                       "the stack; -mmcu=atmega1284p has the most",
                       next - KL_AVR_RAM - device->ram_start, device->name,
                       device->ram_end - device->ram_start);
    }
    add_region(program, "the stack", next, end - next, true);
    return true;
}

static bool check_generator(const kl_mcu_program *program, kl_error *error)
{
    const kl_mcu_layout *layout = &program->layout;
    const uint32_t address = layout->generator_address;
    if (address != 0 && layout->family == KL_CPU_AVR) {
        return KL_FAIL(error, KL_BAD_INPUT, "AVR has no generator; use a random buffer");
    }
    const uint32_t region = kl_find_region(program->regions, layout->region_count, address, 1);
    if (address != 0 && (region < layout->region_count || address % 4 != 0)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the generator cannot be at 0x%x; choose a multiple of 4 outside memory",
                       address);
    }
    return true;
}

static bool lay_out(kl_mcu_program *program, kl_error *error)
{
    const kl_mcu_plan *plan = &program->plan;
    if (plan->buffer_count > KL_MCU_MAX_BUFFERS || plan->function_count > KL_MCU_MAX_FUNCTIONS ||
        plan->measured >= plan->function_count) {
        return KL_FAIL(error, KL_BAD_INPUT, "a call has 1 to %d functions, and at most %d buffers",
                       KL_MCU_MAX_FUNCTIONS, KL_MCU_MAX_BUFFERS);
    }
    const bool on_avr = program->layout.family == KL_CPU_AVR;
    if (!(on_avr ? place_on_avr(program, error) : place_in_free_area(program, error))) {
        return false;
    }
    program->layout.stack_region = program->layout.region_count - 1;
    for (uint32_t i = 0; i < plan->function_count; i++) {
        if (!kl_prepare_start(program, i, error)) {
            return false;
        }
    }
    return check_generator(program, error);
}

kl_mcu_program *kl_mcu_program_new(const kl_image *image, const kl_mcu_plan *plan, kl_error *error)
{
    size_t count = 0;
    const kl_section *sections = kl_image_sections(image, &count);
    kl_mcu_program *program = kl_alloc(1, sizeof *program);
    program->image = image;
    program->plan = *plan;
    program->regions = kl_alloc(count + KL_MCU_MAX_BUFFERS + 1, sizeof *program->regions);
    for (size_t i = 0; i < count; i++) {
        program->regions[i] = sections[i];
    }
    kl_mcu_layout *layout = &program->layout;
    layout->family = kl_image_cpu(image)->family;
    layout->features = kl_image_cpu(image)->features;
    layout->generator_address = plan->generator_address;
    layout->generator_cycles = plan->generator_cycles;
    layout->generator_mask = plan->generator_gives_zeros ? 0 : UINT32_MAX;
    layout->instruction_limit =
        plan->instruction_limit ? plan->instruction_limit : DEFAULT_INSTRUCTION_LIMIT;
    layout->region_count = (uint32_t)count;
    layout->buffer_count = plan->buffer_count;
    layout->function_count = plan->function_count;
    layout->measured = plan->measured;
    if (!lay_out(program, error)) {
        kl_mcu_program_free(program);
        return NULL;
    }
    return program;
}

void kl_mcu_program_free(kl_mcu_program *program)
{
    if (program) {
        free(program->regions);
        free(program);
    }
}

const kl_image *kl_mcu_program_image(const kl_mcu_program *program)
{
    return program->image;
}

const kl_mcu_plan *kl_mcu_program_plan(const kl_mcu_program *program)
{
    return &program->plan;
}

size_t kl_mcu_data_size(const kl_mcu_program *program)
{
    return program->layout.data_size;
}

size_t kl_mcu_buffer_offset(const kl_mcu_program *program, uint32_t buffer)
{
    return program->layout.buffers[buffer].offset;
}
