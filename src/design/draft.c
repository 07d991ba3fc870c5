#include "design/draft.h"

#include <stdlib.h>
#include <string.h>

#include "design/design.h"

typedef struct {
    const kl_draft_request *request;
    const char **roles; /* by port; NULL where undecided */
    json_t *doubts;
} drafter;

static bool has_role(const drafter *d, size_t port, const char *role, bool is_output)
{
    return d->roles[port] && strcmp(d->roles[port], role) == 0 &&
           d->request->ports[port].is_output == is_output;
}

static const kl_port_facts *first_with_role(const drafter *d, const char *role, bool is_output)
{
    for (size_t i = 0; i < d->request->port_count; i++) {
        if (has_role(d, i, role, is_output)) {
            return &d->request->ports[i];
        }
    }
    return NULL;
}

static bool differ_only_in_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static bool may_be_shares(const kl_port_facts *a, const kl_port_facts *b)
{
    return a->width > 1 && a->width == b->width && differ_only_in_digits(a->name, b->name);
}

/* Several ports that look alike are shares. Several that do not are rivals, and none gets the role.
 */
static void withdraw_rivals(const drafter *d, size_t first)
{
    const kl_port_facts *ports = d->request->ports;
    const char *role = d->roles[first];
    bool has_rivals = false;
    for (size_t i = first + 1; role && i < d->request->port_count; i++) {
        has_rivals |= has_role(d, i, role, ports[first].is_output) &&
                      !may_be_shares(&ports[first], &ports[i]);
    }
    if (!has_rivals) {
        return;
    }
    kl_text names = {0};
    for (size_t i = first; i < d->request->port_count; i++) {
        if (has_role(d, i, role, ports[first].is_output)) {
            kl_text_add_item(&names, ports[i].name);
            d->roles[i] = NULL;
        }
    }
    kl_json_append_text(d->doubts, "Any of these could be the %s, so none was chosen: %s.", role,
                        kl_text_string(&names));
    kl_text_free(&names);
}

static void add_signal(const drafter *d, size_t first, json_t *signals)
{
    const kl_port_facts *port = &d->request->ports[first];
    const char *role = d->roles[first];
    json_t *shares = json_pack("[o]", kl_json_text(port->name));
    for (size_t i = first + 1; role && i < d->request->port_count; i++) {
        if (has_role(d, i, role, port->is_output)) {
            json_array_append_new(shares, kl_json_text(d->request->ports[i].name));
        }
    }
    if (role && json_array_size(shares) > 1 && strcmp(role, "random") != 0) {
        kl_json_append_text(
            d->doubts,
            "%s and the ports like it were taken for XOR shares of the %s. Synthesis may "
            "recombine shares, unless each masking gadget is a module of its own.",
            port->name, role);
    }
    json_array_append_new(
        signals, json_pack("{s:s, s:o}", "role", role ? role : KL_UNDECIDED_ROLE, "ports", shares));
}

static json_t *signals_of(const drafter *d, bool outputs)
{
    json_t *signals = json_array();
    for (size_t i = 0; i < d->request->port_count; i++) {
        const kl_port_facts *port = &d->request->ports[i];
        const char *role = d->roles[i];
        if (port->is_output != outputs || has_role(d, i, "clock", false) ||
            has_role(d, i, "reset", false)) {
            continue;
        }
        if (role ? first_with_role(d, role, outputs) == port : !outputs) {
            add_signal(d, i, signals);
        }
        if (!role && outputs) {
            kl_json_append_text(d->doubts, "The output %s has no role, and will not be read.",
                                port->name);
        } else if (!role) {
            kl_json_append_text(d->doubts,
                                "The input %s needs a role in place of " KL_UNDECIDED_ROLE
                                ", such as "
                                "\"constant\" with a \"value\".",
                                port->name);
        }
    }
    return signals;
}

static const kl_model *guess_model(const drafter *d)
{
    const kl_port_facts *key = first_with_role(d, "key", false);
    const kl_port_facts *data = first_with_role(d, "data", false);
    for (const kl_model *model = kl_models; key && data && model->name; model++) {
        char *cipher = kl_format("%.*s", (int)strcspn(model->name, "-"), model->name);
        const bool is_named = kl_name_has_word(d->request->top, cipher);
        free(cipher);
        if (is_named && key->width == 8 * model->key_bytes &&
            data->width == 8 * model->block_bytes) {
            return model;
        }
    }
    kl_json_append_text(
        d->doubts,
        "No \"algorithm\" fits the module's name and widths. `synth` works without one, but "
        "`verify` does not; `keylathe list` names them.");
    return NULL;
}

static void add_algorithm(const drafter *d, json_t *design)
{
    const kl_model *model = d->request->model ? d->request->model : guess_model(d);
    if (!model) {
        return;
    }
    json_object_set_new(design, "algorithm", json_string(model->name));
    const bool named_inverse =
        kl_name_has_word(d->request->top, "dec decrypt decipher inv inverse");
    if (named_inverse && !first_with_role(d, "decrypt", false)) {
        json_object_set_new(design, "direction", json_string("decrypt"));
    }
}

static void add_clock_and_reset(const drafter *d, json_t *design)
{
    const kl_port_facts *clock = first_with_role(d, "clock", false);
    const kl_port_facts *reset = first_with_role(d, "reset", false);
    if (clock) {
        json_object_set_new(design, "clock", kl_json_text(clock->name));
    } else {
        kl_json_append_text(
            d->doubts, "No clock was found. Add \"clock\" unless the module is combinational.");
    }
    if (reset) {
        json_object_set_new(design, "reset",
                            json_pack("{s:o, s:i}", "port", kl_json_text(reset->name), "active",
                                      !kl_guess_active_low(reset->name)));
    }
    if (clock && !first_with_role(d, "done", true)) {
        kl_json_append_text(
            d->doubts,
            "No output says when the result is valid. Give one the role \"done\", or add "
            "\"cycles\".");
    }
}

json_t *kl_draft_design(const kl_draft_request *request, json_t *doubts)
{
    const drafter d = {request, kl_alloc(request->port_count, sizeof(char *)), doubts};
    for (size_t i = 0; i < request->port_count; i++) {
        d.roles[i] = kl_guess_role(&request->ports[i]);
    }
    for (size_t i = 0; i < request->port_count; i++) {
        withdraw_rivals(&d, i);
    }
    json_t *design = json_pack("{s:i, s:o, s:O}", "format", KL_DESIGN_FORMAT, "top",
                               kl_json_text(request->top), "sources", request->sources);
    add_algorithm(&d, design);
    add_clock_and_reset(&d, design);
    json_object_set_new(design, "inputs", signals_of(&d, false));
    json_object_set_new(design, "outputs", signals_of(&d, true));
    free(d.roles);
    return design;
}
