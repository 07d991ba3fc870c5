/* The members of design.json for a key that is on no port, and for paths side by side. */
#include "design/reader.h"

#include <string.h>

#include "base/hex.h"

enum {
    MAX_KEY_LOAD_CYCLES = 1000 * 1000
};

/* Makes a model of the design's ports out of that of its cipher. */
typedef struct kl_model_wrapping {
    kl_model cipher;
    const uint8_t *fixed_key;
    uint32_t paths;
    bool decrypts[KL_MAX_DESIGN_PATHS]; /* whatever direction is asked for */
} wrapping;

static void run_wrapped(const kl_model *model, bool decrypt, const uint8_t *key,
                        const uint8_t *input, uint8_t *output)
{
    const wrapping *wrap = model->wrapping;
    const size_t bytes = wrap->cipher.block_bytes;
    for (size_t path = 0; path < wrap->paths; path++) {
        wrap->cipher.run(&wrap->cipher, decrypt || wrap->decrypts[path],
                         wrap->fixed_key ? wrap->fixed_key : key, input + path * bytes,
                         output + path * bytes);
    }
}

static bool read_fixed_key(const kl_design_reader *reader, wrapping *wrap)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, reader->root, "fixed_key", JSON_STRING, false, &member)) {
        return false;
    }
    if (!member) {
        return true;
    }
    const size_t wanted = wrap->cipher.key_bytes;
    uint8_t *key = kl_arena_alloc(&reader->design->arena, wanted, 1);
    size_t count = 0;
    kl_error cause;
    wrap->fixed_key = key;
    return (kl_hex_decode(json_string_value(member), json_string_length(member), key, wanted,
                          &count, &cause) &&
            count == wanted) ||
           KL_REFUSE(reader, member, "\"fixed_key\" must be the %zu bytes of a key of %s, in hex",
                     wanted, wrap->cipher.name);
}

static bool is_word(const json_t *value, const char *word)
{
    return json_is_string(value) && strcmp(json_string_value(value), word) == 0;
}

static bool read_paths(const kl_design_reader *reader, wrapping *wrap)
{
    const json_t *list = json_object_get(reader->root, "paths");
    const uint32_t most =
        KL_MIN((uint32_t)KL_MAX_DESIGN_PATHS, KL_MAX_BLOCK_BYTES / wrap->cipher.block_bytes);
    if (!json_is_array(list)) {
        return kl_reader_count(reader, reader->root, "paths", 1, most, &wrap->paths);
    }
    wrap->paths = (uint32_t)json_array_size(list);
    bool ok = wrap->paths >= 1 && wrap->paths <= most;
    for (uint32_t path = 0; ok && path < wrap->paths; path++) {
        const json_t *direction = json_array_get(list, path);
        wrap->decrypts[path] = is_word(direction, "decrypt") && !wrap->cipher.has_no_inverse;
        ok = wrap->decrypts[path] || is_word(direction, "encrypt");
    }
    return ok || KL_REFUSE(reader, list,
                           "\"paths\" is a count, or lists \"encrypt\" or \"decrypt\" for each of "
                           "up to %u paths",
                           most);
}

static bool wrap_model(const kl_design_reader *reader, wrapping *wrap)
{
    kl_design *design = reader->design;
    *wrap = (wrapping){.cipher = *design->model, .paths = 1};
    if (!read_fixed_key(reader, wrap) || !read_paths(reader, wrap)) {
        return false;
    }
    if (wrap->fixed_key || json_object_get(reader->root, "paths")) {
        const kl_model model = {
            .name = wrap->cipher.name,
            .block_bytes = wrap->paths * wrap->cipher.block_bytes,
            .key_bytes = wrap->fixed_key ? 0 : wrap->cipher.key_bytes,
            .run = run_wrapped,
            .has_no_inverse = wrap->cipher.has_no_inverse,
            .wrapping = wrap,
        };
        design->model = kl_arena_duplicate(&design->arena, &model, 1, sizeof model);
    }
    return true;
}

bool kl_reader_keying(const kl_design_reader *reader)
{
    static const char *const members[] = {"fixed_key", "paths", "reload"};
    kl_design *design = reader->design;
    if (!kl_reader_count(reader, reader->root, "key_load_cycles", 0, MAX_KEY_LOAD_CYCLES,
                         &design->key_load_cycles)) {
        return false;
    }
    if (design->model && !kl_is_message_model(design->model)) {
        return wrap_model(reader, kl_arena_alloc(&design->arena, 1, sizeof(wrapping)));
    }
    for (size_t i = 0; i < KL_COUNT(members); i++) {
        const json_t *member = json_object_get(reader->root, members[i]);
        if (member) {
            return KL_REFUSE(reader, member, "\"%s\" needs a block cipher as the \"algorithm\"",
                             members[i]);
        }
    }
    return true;
}

/* 0 for an algorithm without a reload stream. */
static kl_reload_cipher reload_cipher_of(const char *algorithm)
{
    static const struct {
        const char *prefix;
        kl_reload_cipher cipher;
    } ciphers[] = {
        {"aes-v1", KL_RELOAD_AES_V1}, {"aes-v2", KL_RELOAD_AES_V2}, {"aes-", KL_RELOAD_AES},
        {"idea", KL_RELOAD_IDEA},     {"rc6-", KL_RELOAD_RC6},
    };
    for (size_t i = 0; i < KL_COUNT(ciphers); i++) {
        if (kl_starts_with(algorithm, ciphers[i].prefix)) {
            return ciphers[i].cipher;
        }
    }
    return (kl_reload_cipher)0;
}

static bool read_formats(const kl_design_reader *reader, const json_t *entry, kl_reload *reload)
{
    const kl_design *design = reader->design;
    const json_t *lut = json_object_get(entry, "lut");
    if (!is_word(lut, "cfglut5") && !is_word(lut, "srl16")) {
        return KL_REFUSE(reader, lut ? lut : entry, "\"lut\" is \"cfglut5\" or \"srl16\"");
    }
    const wrapping *wrap = design->model->wrapping;
    const bool lists_paths = json_is_array(json_object_get(reader->root, "paths"));
    reload->stream_count = lists_paths ? wrap->paths : 1;
    for (uint32_t i = 0; i < reload->stream_count; i++) {
        const bool decrypts = design->decrypts || (lists_paths && wrap->decrypts[i]);
        const kl_reload_function one_way = decrypts ? KL_RELOAD_DECRYPT : KL_RELOAD_ENCRYPT;
        reload->formats[i] = (kl_reload_format){
            reload_cipher_of(design->model->name),
            kl_find_signal(&design->inputs, KL_ROLE_DECRYPT) ? KL_RELOAD_UNIFIED : one_way,
            is_word(lut, "srl16") ? KL_RELOAD_SRL16 : KL_RELOAD_CFGLUT5,
        };
    }
    reload->words = (uint32_t)kl_reload_words(&reload->formats[0], design->model->key_bytes);
    return reload->words > 0 ||
           KL_REFUSE(reader, entry,
                     "only AES, IDEA and RC6 without a \"fixed_key\" have reload streams");
}

static bool read_port(const kl_design_reader *reader, const json_t *entry, const char *key,
                      kl_port_reference *port)
{
    json_t *name = NULL;
    return kl_reader_member(reader, entry, key, JSON_STRING, true, &name) &&
           (kl_parse_reference(&reader->design->arena, json_string_value(name), port) ||
            KL_REFUSE(reader, name, "a port is written as \"a\", \"a[1]\" or \"a[63:32]\""));
}

static uint32_t count_values(const kl_signals *signals)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < signals->count; i++) {
        count += signals->items[i].value_bits > 0 ? signals->items[i].share_count : 0;
    }
    return count;
}

static bool check_reload_roles(const kl_design_reader *reader, const json_t *entry)
{
    const kl_design *design = reader->design;
    const kl_signal *key = kl_find_signal(&design->inputs, KL_ROLE_KEY);
    const bool key_is_the_value =
        key && key->value_bits > 0 &&
        count_values(&design->inputs) + count_values(&design->outputs) == 1;
    return (key_is_the_value && kl_find_signal(&design->inputs, KL_ROLE_KEY_LOAD)) ||
           KL_REFUSE(reader, entry,
                     "\"reload\" needs a key_load input and {\"role\": \"key\", \"values\": "
                     "[\"key\"]}, and no other values");
}

static bool check_reload_steps(const kl_design_reader *reader, const json_t *entry)
{
    const kl_signal *key = kl_find_signal(&reader->design->inputs, KL_ROLE_KEY);
    return (key && key->value_bits > 0 && key->share_count == 1 && reader->design->little_endian &&
            json_array_size(json_object_get(reader->root, "key_steps")) > 0) ||
           KL_REFUSE(reader, entry,
                     "with steps, \"reload\" needs one value with the role key, \"key_steps\" that "
                     "write \"" KL_RELOAD_VALUE "\", and \"byte_order\": \"little\"");
}

bool kl_reader_reload(const kl_design_reader *reader)
{
    static const char *const keys[] = {"lut", "data", "valid", "ready", NULL};
    json_t *entry = NULL;
    if (!kl_reader_member(reader, reader->root, "reload", JSON_OBJECT, false, &entry)) {
        return false;
    }
    if (!entry) {
        return true;
    }
    kl_reader_check_keys(reader, entry, keys);
    kl_reload *reload = kl_arena_alloc(&reader->design->arena, 1, sizeof *reload);
    reload->line = kl_reader_line(reader, entry);
    reader->design->reload = reload;
    if (json_object_get(reader->root, "steps")) {
        return read_formats(reader, entry, reload) && check_reload_steps(reader, entry);
    }
    return read_formats(reader, entry, reload) && read_port(reader, entry, "data", &reload->data) &&
           read_port(reader, entry, "valid", &reload->valid) &&
           read_port(reader, entry, "ready", &reload->ready) && check_reload_roles(reader, entry);
}
