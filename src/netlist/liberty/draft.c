/* What the steps of reading a cell share. Declared in cell.h. */
#include <string.h>

#include "netlist/liberty/cell.h"

bool kl_draft_reject(kl_cell_draft *draft, const char *reason)
{
    if (draft->cell->kind != KL_CELL_UNSUPPORTED) {
        draft->cell->kind = KL_CELL_UNSUPPORTED;
        draft->cell->unsupported_reason = reason;
    }
    return false;
}

kl_truth kl_draft_keep(kl_cell_draft *draft, kl_function function)
{
    return kl_arena_duplicate(draft->reader->arena, function.words, 1, sizeof function);
}

kl_truth kl_draft_evaluate(kl_cell_draft *draft, const kl_liberty_node *node)
{
    if (!node) {
        return NULL;
    }
    kl_function value;
    const char *text = kl_liberty_text(node);
    const kl_expression_status status = kl_expression_evaluate(text, &draft->symbols, &value);
    if (status == KL_EXPRESSION_MALFORMED) {
        kl_liberty_fail(draft->reader, node, "the %s \"%.80s\" is not a Boolean expression",
                        node->name, text);
    }
    return status == KL_EXPRESSION_OK ? kl_draft_keep(draft, value) : NULL;
}

uint32_t kl_draft_related_pins(const kl_cell_draft *draft, const kl_liberty_node *group)
{
    uint32_t pins = 0;
    const char *at = kl_liberty_attribute(group, "related_pin");
    for (at += strspn(at, " "); *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        for (uint32_t pin = 0; pin < draft->cell->input_count; pin++) {
            const char *name = draft->pins[pin].name;
            pins |= (uint32_t)(strncmp(name, at, length) == 0 && !name[length]) << pin;
        }
        at += length;
    }
    return pins;
}
