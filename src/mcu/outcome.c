/* Says in words how a call ended. */
#include <inttypes.h>

#include "mcu/decode/op.h"
#include "mcu/layout.h"

/* A stray address is described by a region that is no further away. */
enum {
    NEARBY = 65536
};

static uint32_t distance_to(const kl_section *region, uint32_t address)
{
    if (address < region->address) {
        return region->address - address;
    }
    return kl_region_holds(region, address, 1) ? 0 : address - region->address - region->size + 1;
}

static void add_surroundings(kl_text *text, const kl_mcu_program *program,
                             const kl_mcu_result *result)
{
    const uint32_t address = result->detail;
    const kl_section *nearest = &program->regions[0];
    for (uint32_t i = 1; i < program->layout.region_count; i++) {
        if (distance_to(&program->regions[i], address) < distance_to(nearest, address)) {
            nearest = &program->regions[i];
        }
    }
    const uint32_t distance = distance_to(nearest, address);
    if (distance > NEARBY || address < 16) {
        kl_text_add(text, ", where there is no memory");
    } else if (distance == 0 && result->outcome == KL_MCU_STRAY_WRITE && !nearest->writable) {
        kl_text_printf(text, ", in %s, which is read-only", nearest->name);
    } else {
        kl_text_printf(text, ", at offset %" PRId64 " of %s, which has %u bytes",
                       (int64_t)address - nearest->address, nearest->name, nearest->size);
    }
}

static bool knows(const kl_cpu *cpu, uint32_t bits)
{
    kl_instruction instruction;
    if (cpu->family == KL_CPU_RV32) {
        kl_decode_rv32(&instruction, bits, 0, cpu->features);
    } else {
        const uint16_t halves[2] = {(uint16_t)(bits >> 16 ? bits >> 16 : bits), (uint16_t)bits};
        kl_decode_thumb(&instruction, halves, 0, cpu->features, false);
    }
    return instruction.decoding == KL_DECODED;
}

static void add_bad_instruction(kl_text *text, const kl_cpu *cpu, uint32_t bits)
{
    for (const kl_cpu *other = kl_cpus; other->name && cpu->family != KL_CPU_AVR; other++) {
        if (other != cpu && other->family == cpu->family && knows(other, bits)) {
            kl_text_printf(text, "%s lacks the instruction 0x%x, which %s has", cpu->name, bits,
                           other->name);
            return;
        }
    }
    const bool is_floating = cpu->family == KL_CPU_CORTEX_M && (bits & 0xFF000E00U) == 0xEE000A00U;
    kl_text_printf(text, "the instruction 0x%x is %s", bits,
                   is_floating ? "floating-point arithmetic, which is not simulated"
                               : "undefined, or not simulated");
}

static void add_cause(kl_text *text, const kl_mcu_program *program, const kl_mcu_result *result)
{
    const kl_cpu *cpu = kl_image_cpu(program->image);
    switch (result->outcome) {
    case KL_MCU_BROKE_CONVENTION:
        kl_text_printf(text, "it returned with %s changed, against the calling convention",
                       kl_cpu_register_name(cpu, result->detail).text);
        break;
    case KL_MCU_STRAY_READ:
    case KL_MCU_STRAY_WRITE:
        kl_text_printf(text, "a stray %s of 0x%x",
                       result->outcome == KL_MCU_STRAY_READ ? "read" : "write", result->detail);
        add_surroundings(text, program, result);
        break;
    case KL_MCU_STRAY_JUMP:
        kl_text_printf(text, "a stray jump to 0x%x, where there is no %s", result->detail,
                       cpu->family == KL_CPU_CORTEX_M ? "Thumb code" : "instruction");
        break;
    case KL_MCU_MISALIGNED:
        kl_text_printf(text, "a misaligned access to 0x%x", result->detail);
        break;
    case KL_MCU_BAD_INSTRUCTION:
        add_bad_instruction(text, cpu, result->detail);
        break;
    case KL_MCU_TRAPPED:
        kl_text_add(text, "a trap, a breakpoint, a system call or a sleep");
        break;
    default:
        kl_text_printf(text, "no return after %" PRIu64 " instructions, so the loop seems endless",
                       result->instructions);
    }
}

void kl_mcu_add_outcome(kl_text *text, const kl_mcu_program *program, const kl_mcu_result *result)
{
    const char *function = program->plan.functions[result->function].symbol;
    if (result->outcome == KL_MCU_RETURNED) {
        kl_text_printf(text, "%s returned", function);
        return;
    }
    kl_text_printf(text, "%s failed at ", function);
    kl_image_add_place(text, program->image, result->address);
    kl_text_add(text, ": ");
    add_cause(text, program, result);
}
