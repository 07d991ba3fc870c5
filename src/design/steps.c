/* The lists of steps in design.json. Declared in steps.h and reader.h. */
#include "design/reader.h"

#include <ctype.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT = 10 * 1000,
    MAX_CYCLES = 250 * 1000 * 1000,
    MAX_STEPS = 100 * 1000,
    MAX_KEYS = 11
};

typedef struct {
    const char *name;
    const char *keys[MAX_KEYS];
} kind_rules;

static const kind_rules kinds[] = {
    [KL_STEP_WRITE] = {"write",
                       {"do", "when", "bus", "address", "stride", "value", "timeout", "any_length",
                        "lanes", "poll"}},
    [KL_STEP_READ] = {"read",
                      {"do", "when", "bus", "address", "stride", "value", "timeout", "any_length",
                       "lanes", "poll"}},
    [KL_STEP_POLL] = {"poll", {"do", "when", "bus", "address", "mask", "value", "timeout"}},
    [KL_STEP_WAIT] = {"wait", {"do", "when", "port", "value", "timeout"}},
    [KL_STEP_IDLE] = {"idle", {"do", "when", "cycles"}},
};

static const char *const list_names[KL_STEP_LIST_COUNT] = {"reset_steps", "key_steps", "steps"};

const char *kl_step_kind_name(kl_step_kind kind)
{
    return kinds[kind].name;
}

static bool read_kind(const kl_design_reader *reader, json_t *entry, kl_bus_step *step)
{
    for (size_t i = 0; i < KL_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, kl_json_string(entry, "do")) == 0) {
            step->kind = (kl_step_kind)i;
            kl_reader_check_keys(reader, entry, kinds[i].keys);
            return true;
        }
    }
    return KL_REFUSE(reader, entry,
                     "a step is an object whose \"do\" is write, read, poll, wait or idle");
}

static bool check_filled_in(const kl_design_reader *reader, json_t *entry)
{
    for (void *at = json_object_iter(entry); at; at = json_object_iter_next(entry, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(kl_json_string(entry, key), KL_UNDECIDED) == 0 && strcmp(key, "comment") != 0) {
            return KL_REFUSE(reader, json_object_iter_value(at),
                             "the \"%s\" of this step is still " KL_UNDECIDED
                             "; take it from the core's "
                             "register map",
                             key);
        }
    }
    return true;
}

static bool read_condition(const kl_design_reader *reader, const json_t *entry, kl_step_list list,
                           kl_bus_step *step)
{
    const json_t *when = json_object_get(entry, "when");
    if (!when) {
        return true;
    }
    if (list != KL_STEPS_FOR_A_BLOCK) {
        return KL_REFUSE(reader, when, "only a block has a direction; move this step to \"steps\"");
    }
    const char *word = kl_json_string(entry, "when");
    step->when = strcmp(word, "decrypt") == 0 ? KL_WHEN_DECRYPTING : KL_WHEN_ENCRYPTING;
    return step->when == KL_WHEN_DECRYPTING || strcmp(word, "encrypt") == 0 ||
           KL_REFUSE(reader, when, "\"when\" is \"encrypt\" or \"decrypt\"");
}

static bool read_bus_choice(const kl_design_reader *reader, const json_t *entry, kl_bus_step *step)
{
    const char *name = NULL;
    if (!kl_reader_name(reader, entry, "bus", false, &name)) {
        return false;
    }
    if (name) {
        step->bus = kl_find_bus(reader->design, name);
        return step->bus != KL_NONE || KL_REFUSE(reader, entry, "no bus is named %s", name);
    }
    return reader->design->bus_count == 1 ||
           KL_REFUSE(reader, entry, "%s",
                     reader->design->bus_count == 0
                         ? "this step needs a bus; describe it in \"buses\""
                         : "there are several buses; name one with \"bus\"");
}

static bool read_address(const kl_design_reader *reader, const json_t *entry, kl_bus_step *step)
{
    kl_bit_string address = {0};
    json_t *stride = NULL;
    if (!kl_reader_constant(reader, entry, "address", &address) ||
        !kl_reader_member(reader, entry, "stride", JSON_INTEGER, false, &stride)) {
        return false;
    }
    step->has_address = address.bytes != NULL;
    for (uint32_t bit = 0; bit < 64; bit++) {
        step->address |= (uint64_t)kl_bit_string_at(&address, bit) << bit;
    }
    step->has_stride = stride != NULL;
    step->stride = json_integer_value(stride);
    return kl_bit_string_width(&address) <= 64 ||
           KL_REFUSE(reader, entry, "an address has at most 64 bits");
}

static bool read_reference(const kl_design_reader *reader, const json_t *entry, const char *key,
                           kl_bus_step *step)
{
    return kl_parse_reference(&reader->design->arena, kl_json_string(entry, key), &step->value) ||
           KL_REFUSE(reader, entry, "\"%s\" must be a name, or a slice such as \"key[63:32]\"",
                     key);
}

static bool read_moved_value(const kl_design_reader *reader, const json_t *entry, kl_bus_step *step)
{
    const char first = *kl_json_string(entry, "value");
    const bool is_name = first != '\0' && first != '\'' && !isdigit((unsigned char)first);
    if (is_name || (step->kind == KL_STEP_READ && json_object_get(entry, "value"))) {
        return read_reference(reader, entry, "value", step);
    }
    return kl_reader_constant(reader, entry, "value", &step->constant);
}

/* A poll with a mask alone waits for those bits to be high, and a wait for a high port. */
static bool read_awaited_value(const kl_design_reader *reader, const json_t *entry,
                               kl_bus_step *step)
{
    static const uint8_t one = 1;
    if (!kl_reader_constant(reader, entry, "mask", &step->mask) ||
        !kl_reader_constant(reader, entry, "value", &step->constant)) {
        return false;
    }
    if (!step->constant.bytes) {
        step->constant = step->kind == KL_STEP_WAIT ? (kl_bit_string){&one, 1} : step->mask;
    }
    for (uint32_t bit = 0; step->mask.bytes && bit < 8 * step->constant.byte_count; bit++) {
        if (kl_bit_string_at(&step->constant, bit) && !kl_bit_string_at(&step->mask, bit)) {
            return KL_REFUSE(reader, entry, "bit %u of the \"value\" is outside the \"mask\"", bit);
        }
    }
    return step->constant.bytes ||
           KL_REFUSE(reader, entry, "a poll needs a \"mask\", a \"value\" or both");
}

/* The poll is on the step's bus, and has its time-out. */
static bool read_word_poll(const kl_design_reader *reader, const json_t *entry, kl_bus_step *step)
{
    static const char *const keys[] = {"address", "mask", "value", NULL};
    json_t *member = NULL;
    if (!kl_reader_member(reader, entry, "poll", JSON_OBJECT, false, &member)) {
        return false;
    }
    if (!member) {
        return true;
    }
    kl_reader_check_keys(reader, member, keys);
    kl_bus_step *poll = kl_arena_alloc(&reader->design->arena, 1, sizeof *poll);
    *poll = (kl_bus_step){KL_STEP_POLL, step->when, step->bus, .cycles = step->cycles,
                          .line = kl_reader_line(reader, member)};
    step->poll = poll;
    return read_address(reader, member, poll) && read_awaited_value(reader, member, poll);
}

static bool read_step(const kl_design_reader *reader, json_t *entry, kl_step_list list,
                      kl_bus_step *step)
{
    step->line = kl_reader_line(reader, entry);
    if (!read_kind(reader, entry, step) || !check_filled_in(reader, entry) ||
        !read_condition(reader, entry, list, step)) {
        return false;
    }
    const bool idles = step->kind == KL_STEP_IDLE;
    step->cycles = idles ? 1 : DEFAULT_TIMEOUT;
    if (!kl_reader_count(reader, entry, idles ? "cycles" : "timeout", 1, MAX_CYCLES,
                         &step->cycles)) {
        return false;
    }
    if (idles || step->kind == KL_STEP_WAIT) {
        return idles || (read_reference(reader, entry, "port", step) &&
                         read_awaited_value(reader, entry, step));
    }
    return read_bus_choice(reader, entry, step) && read_address(reader, entry, step) &&
           (step->kind == KL_STEP_POLL ? read_awaited_value(reader, entry, step)
                                       : read_moved_value(reader, entry, step) &&
                                             kl_reader_step_shape(reader, entry, step) &&
                                             read_word_poll(reader, entry, step));
}

static bool read_list(const kl_design_reader *reader, kl_step_list which)
{
    json_t *list = NULL;
    if (!kl_reader_list(reader, list_names[which], false, MAX_STEPS, &list)) {
        return false;
    }
    const uint32_t count = (uint32_t)json_array_size(list);
    kl_bus_step *steps = kl_arena_alloc(&reader->design->arena, count, sizeof *steps);
    reader->design->steps[which] = (kl_bus_steps){steps, count};
    uint64_t idle_cycles = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_step(reader, json_array_get(list, i), which, &steps[i])) {
            return false;
        }
        idle_cycles += steps[i].kind == KL_STEP_IDLE ? steps[i].cycles : 0;
    }
    return idle_cycles <= MAX_CYCLES ||
           KL_REFUSE(reader, list, "these steps idle for more cycles than the limit of %d",
                     MAX_CYCLES);
}

/* The steps give the core the handshake of any other, on signals that are no ports. */
static bool imply(const kl_design_reader *reader, kl_signals *signals, kl_role role, bool is_needed)
{
    const kl_signal *given = kl_find_signal(signals, role);
    if (given) {
        return role == KL_ROLE_DECRYPT ||
               KL_REFUSE(reader, json_object_get(reader->root, "steps"),
                         "steps take the place of the role %s on line %u; drive an input as a pin "
                         "of a bus, and watch an output with a wait step",
                         kl_role_name(role), given->line);
    }
    if (is_needed) {
        static const kl_port_reference nameless = {.name = ""};
        kl_signal *items =
            kl_arena_alloc(&reader->design->arena, signals->count + 1, sizeof *items);
        memcpy(items, signals->items, signals->count * sizeof *items);
        items[signals->count] =
            (kl_signal){.role = role, .shares = &nameless, .share_count = 1, .value_bits = 1};
        *signals = (kl_signals){items, signals->count + 1};
    }
    return true;
}

static bool imply_handshake(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    const kl_bus_steps *block = &design->steps[KL_STEPS_FOR_A_BLOCK];
    bool has_directions = false;
    for (uint32_t i = 0; i < block->count; i++) {
        has_directions |= block->items[i].when != KL_WHEN_ALWAYS;
    }
    return imply(reader, &design->inputs, KL_ROLE_START, true) &&
           imply(reader, &design->inputs, KL_ROLE_DECRYPT, has_directions) &&
           imply(reader, &design->inputs, KL_ROLE_KEY_LOAD,
                 design->steps[KL_STEPS_FOR_A_KEY].count > 0) &&
           imply(reader, &design->outputs, KL_ROLE_READY, true) &&
           imply(reader, &design->outputs, KL_ROLE_DONE, true);
}

static bool has_values(const kl_signals *signals)
{
    for (uint32_t i = 0; i < signals->count; i++) {
        if (signals->items[i].value_bits > 0) {
            return true;
        }
    }
    return false;
}

bool kl_reader_steps(const kl_design_reader *reader)
{
    const kl_design *design = reader->design;
    bool needs_steps = design->bus_count > 0 || (has_values(&design->inputs) && !design->reload) ||
                       has_values(&design->outputs);
    for (kl_step_list list = 0; list < KL_STEP_LIST_COUNT; list++) {
        if (!read_list(reader, list)) {
            return false;
        }
        needs_steps |= design->steps[list].count > 0;
    }
    if (!kl_design_has_steps(design)) {
        return !needs_steps ||
               KL_REFUSE(reader, reader->root, "buses and values need \"steps\" for each block");
    }
    if (!design->clock || design->pipelined) {
        return KL_REFUSE(reader, json_object_get(reader->root, "steps"),
                         "steps need a \"clock\", and run one block at a time, so not "
                         "\"pipelined\"");
    }
    return imply_handshake(reader);
}
