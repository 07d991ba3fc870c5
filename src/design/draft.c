#include "design/draft.h"

#include <stdlib.h>
#include <string.h>

#include "design/draft_bus.h"
#include "design/draft_roles.h"

enum {
    USUAL_BITS = 128
};

typedef struct {
    const kl_draft_request *request;
    bool *is_on_bus; /* by port */
    kl_port_guess *guesses;
    json_t *bus;
    const kl_model *model;
    json_t *doubts;
} drafter;

static bool has_role(const drafter *d, size_t port, const char *role)
{
    return d->guesses[port].role && strcmp(d->guesses[port].role, role) == 0;
}

static const kl_port_facts *first_with_role(const drafter *d, const char *role, bool is_output)
{
    for (size_t i = 0; i < d->request->port_count; i++) {
        if (has_role(d, i, role) && d->request->ports[i].is_output == is_output) {
            return &d->request->ports[i];
        }
    }
    return NULL;
}

/* A port several times as wide as the algorithm's value has its shares side by side. */
static bool add_packed_shares(const drafter *d, size_t index, json_t *shares)
{
    const kl_port_facts *port = &d->request->ports[index];
    const bool is_key = has_role(d, index, "key");
    if (!d->model || d->guesses[index].shares > 1 || !(is_key || has_role(d, index, "data"))) {
        return false;
    }
    const uint32_t bits =
        kl_model_bits(d->model, is_key ? KL_ROLE_KEY : KL_ROLE_DATA, port->is_output);
    for (uint32_t low = 0;
         bits > 0 && port->width > bits && port->width % bits == 0 && low < port->width;
         low += bits) {
        kl_json_append_text(shares, "%s[%u:%u]", port->name, low + bits - 1, low);
    }
    return json_array_size(shares) > 0;
}

static json_t *signal_of(const drafter *d, size_t first)
{
    const kl_port_facts *ports = d->request->ports;
    const char *role = d->guesses[first].role;
    json_t *shares = json_array();
    const bool is_packed = add_packed_shares(d, first, shares);
    for (size_t i = first; !is_packed && i < d->request->port_count; i++) {
        if (i == first || (role && d->guesses[i].leader == first)) {
            json_array_append_new(shares, kl_draft_port_name(&ports[i]));
        }
    }
    if (json_array_size(shares) > 1) {
        kl_json_append_text(d->doubts, "%s and %s were taken for XOR shares of the %s.",
                            json_string_value(json_array_get(shares, 0)),
                            is_packed ? "the rest of that port" : "the ports like it", role);
    }
    json_t *signal = json_pack("{s:s, s:o}", "role", role ? role : KL_UNDECIDED, "ports", shares);
    if (has_role(d, first, "constant")) {
        const bool is_high = kl_guess_supply(ports[first].name) == KL_SUPPLY_HIGH;
        json_object_set_new(signal, "value", json_string(is_high ? "1" : "0"));
    }
    return signal;
}

static void add_value(const drafter *d, json_t *signals, const char *role, bool is_output)
{
    const kl_role kind = strcmp(role, "key") == 0 ? KL_ROLE_KEY : KL_ROLE_DATA;
    if (d->model && kl_model_bits(d->model, kind, is_output) == 0) {
        return;
    }
    json_t *signal = json_pack("{s:s, s:[s]}", "role", role, "values", is_output ? "result" : role);
    if (!d->model) {
        json_object_set_new(signal, "bits", json_integer(USUAL_BITS));
    }
    json_array_append_new(signals, signal);
}

static json_t *signals_of(const drafter *d, bool outputs)
{
    json_t *signals = json_array();
    if (d->bus && !outputs) {
        add_value(d, signals, "key", false);
    }
    if (d->bus) {
        add_value(d, signals, "data", outputs);
    }
    for (size_t i = 0; i < d->request->port_count; i++) {
        const kl_port_facts *port = &d->request->ports[i];
        const char *role = d->guesses[i].role;
        if (port->is_output != outputs || d->is_on_bus[i] || has_role(d, i, "clock") ||
            has_role(d, i, "reset")) {
            continue;
        }
        if (role ? d->guesses[i].leader == i : !outputs) {
            json_array_append_new(signals, signal_of(d, i));
        }
        if (!role && outputs) {
            kl_json_append_text(d->doubts, "The output %s has no role, and will not be read.",
                                port->name);
        } else if (!role) {
            kl_json_append_text(d->doubts,
                                "The input %s needs a role in place of " KL_UNDECIDED
                                ", such as \"constant\" with a \"value\".",
                                port->name);
        }
    }
    return signals;
}

/* A value that comes over a bus may have any width. */
static bool has_width(const drafter *d, const char *role, uint32_t bytes)
{
    const kl_port_facts *port = first_with_role(d, role, false);
    return port ? port->width == 8 * bytes : d->bus != NULL;
}

static const kl_model *guess_model(const drafter *d)
{
    for (const kl_model *model = kl_models; model->name; model++) {
        char *cipher = kl_format("%.*s", (int)strcspn(model->name, "-"), model->name);
        const bool is_named = kl_name_has_word(d->request->top, cipher);
        free(cipher);
        if (!is_named || kl_is_message_model(model) || !has_width(d, "key", model->key_bytes) ||
            !has_width(d, "data", model->block_bytes)) {
            continue;
        }
        if (d->bus) {
            kl_json_append_text(d->doubts, "A bus shows no widths, so confirm the algorithm %s.",
                                model->name);
        }
        return model;
    }
    kl_json_append_text(
        d->doubts,
        "No \"algorithm\" fits the module's name and widths. `synth` works without one, but "
        "`verify` does not; `keylathe list` names them.");
    return NULL;
}

static void add_algorithm(const drafter *d, json_t *design)
{
    if (!d->model) {
        return;
    }
    json_object_set_new(design, "algorithm", json_string(d->model->name));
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
    if (clock && !d->bus && !first_with_role(d, "done", true)) {
        kl_json_append_text(
            d->doubts,
            "No output says when the result is valid. Give one the role \"done\", or add "
            "\"cycles\".");
    }
}

/* Beside a bus, the steps are the handshake and move the key and the data. */
static void withdraw_for_steps(const drafter *d)
{
    static const char *const roles[] = {"start", "done", "ready", "key_load", "key", "data"};
    for (size_t port = 0; port < d->request->port_count; port++) {
        for (size_t i = 0; i < KL_COUNT(roles); i++) {
            d->guesses[port].role = has_role(d, port, roles[i]) ? NULL : d->guesses[port].role;
        }
    }
}

json_t *kl_draft_design(const kl_draft_request *request, json_t *doubts)
{
    drafter d = {request, kl_alloc(request->port_count, sizeof(bool)), .doubts = doubts};
    d.bus = kl_draft_bus(request, d.is_on_bus);
    d.guesses = kl_guess_ports(request, d.is_on_bus, doubts);
    if (d.bus) {
        withdraw_for_steps(&d);
    }
    d.model = request->model ? request->model : guess_model(&d);
    json_t *design =
        json_pack("{s:i, s:o}", "format", KL_DESIGN_FORMAT, "top", kl_json_text(request->top));
    json_object_update(design, request->sources);
    add_algorithm(&d, design);
    add_clock_and_reset(&d, design);
    json_object_set_new(design, "inputs", signals_of(&d, false));
    json_object_set_new(design, "outputs", signals_of(&d, true));
    if (d.bus) {
        json_object_set_new(design, "buses", json_pack("[O]", d.bus));
        json_object_set_new(design, "steps", kl_draft_steps(d.bus, d.model, doubts));
    }
    json_decref(d.bus);
    free(d.guesses);
    free(d.is_on_bus);
    return design;
}
