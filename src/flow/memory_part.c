#include "flow/memory_part.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "kl.memory:"

void kl_circuit_add_memory(kl_circuit *circuit, const kl_memory *memory)
{
    const char *type = kl_arena_format(&circuit->arena, PREFIX "%u:%u:%u:%u:%u:%u:%s",
                                       memory->width, memory->word_count, memory->first_address,
                                       memory->address_bits, memory->read_ports,
                                       memory->write_ports, memory->initial ? memory->initial : "");
    kl_circuit_add_part(circuit, type, kl_arena_string(&circuit->arena, memory->name));
}

bool kl_part_memory(const kl_part *part, kl_memory *memory)
{
    if (!kl_starts_with(part->type, PREFIX)) {
        return false;
    }
    *memory = (kl_memory){.name = part->name ? part->name : "unnamed"};
    uint32_t *const numbers[] = {&memory->width,        &memory->word_count, &memory->first_address,
                                 &memory->address_bits, &memory->read_ports, &memory->write_ports};
    const char *rest = part->type + strlen(PREFIX);
    for (size_t i = 0; i < KL_COUNT(numbers); i++) {
        char *colon = NULL;
        *numbers[i] = (uint32_t)strtoul(rest, &colon, 10);
        rest = colon + 1;
    }
    memory->initial = *rest ? rest : NULL;
    return true;
}
