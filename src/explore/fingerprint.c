#include "explore/fingerprint.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/name_map.h"
#include "design/design.h"

/* Yosys maps each module once, but timing and simulation visit every instance. */
static const double seconds_per_design = 0.5;
static const double seconds_per_source_byte = 5e-6;
static const double seconds_per_vector_bit = 1.2e-3;
static const double seconds_per_flat_byte = 1.2e-7;

/* A generated source holds one module, and is named after it. */
typedef struct {
    kl_text text;
    double flat_bytes; /* with all its instances written out; 0 until known */
} source;

typedef struct {
    source *sources;
    kl_name_map by_module;
    kl_arena arena;
} hierarchy;

/* The generator starts a line with a module's name only to instantiate it. */
static double flat_bytes_of(hierarchy *design, source *module)
{
    if (module->flat_bytes > 0) {
        return module->flat_bytes;
    }
    module->flat_bytes = (double)module->text.length + 1;
    for (char *rest = module->text.bytes; rest;) {
        char *line = strsep(&rest, "\n");
        line += strspn(line, " ");
        const uint32_t child = kl_name_map_get(&design->by_module, strsep(&line, " "));
        if (child != KL_NONE) {
            module->flat_bytes += flat_bytes_of(design, &design->sources[child]);
        }
    }
    return module->flat_bytes;
}

/* Wide registers and gated vectors are most of Yosys's work, yet take few bytes to write. */
static double vector_bits_of(const char *text)
{
    double bits = 0;
    for (const char *at = text; (at = strpbrk(at, "{["));) {
        char *end = NULL;
        const double number = (double)strtoul(at + 1, &end, 10);
        const bool is_register = at - text >= 4 && strncmp(at - 4, "reg [", 5) == 0;
        bits += is_register || (*at == '{' && *end == '{') ? number : 0;
        at = end;
    }
    return bits;
}

static double guess_seconds(hierarchy *design, uint32_t source_count)
{
    double source_bytes = 0;
    double vector_bits = 0;
    double flat_bytes = 0;
    /* First, since flat_bytes_of() cuts the texts into words. */
    for (uint32_t i = 0; i < source_count; i++) {
        vector_bits += vector_bits_of(kl_text_string(&design->sources[i].text));
    }
    for (uint32_t i = 0; i < source_count; i++) {
        const double own_flat_bytes = flat_bytes_of(design, &design->sources[i]);
        source_bytes += (double)design->sources[i].text.length;
        flat_bytes = KL_MAX(flat_bytes, own_flat_bytes);
    }
    return seconds_per_design + seconds_per_source_byte * source_bytes +
           seconds_per_vector_bit * vector_bits + seconds_per_flat_byte * flat_bytes;
}

static bool fingerprint_sources(const kl_design *design, kl_fingerprint *fingerprint,
                                kl_error *error)
{
    hierarchy modules = {.sources = kl_alloc(design->source_count, sizeof(source))};
    kl_text identity = {0};
    bool ok = kl_read_file(design->path, &identity, error);
    for (uint32_t i = 0; ok && i < design->source_count; i++) {
        kl_text *text = &modules.sources[i].text;
        ok = kl_read_file(design->sources[i], text, error);
        kl_text_add(&identity, kl_digest_of(kl_text_string(text), text->length).hex);
        const char *name = basename(design->sources[i]);
        kl_name_map_set(&modules.by_module,
                        kl_arena_substring(&modules.arena, name, strcspn(name, ".")), i);
    }
    *fingerprint = (kl_fingerprint){kl_digest_of(kl_text_string(&identity), identity.length),
                                    guess_seconds(&modules, design->source_count)};
    for (uint32_t i = 0; i < design->source_count; i++) {
        kl_text_free(&modules.sources[i].text);
    }
    free(modules.sources);
    kl_name_map_free(&modules.by_module);
    kl_arena_free(&modules.arena);
    kl_text_free(&identity);
    return ok;
}

bool kl_fingerprint_design(const char *folder, kl_fingerprint *fingerprint, kl_error *error)
{
    kl_design *design = kl_design_read(folder, error);
    if (!design) {
        return false;
    }
    const bool ok = fingerprint_sources(design, fingerprint, error);
    kl_design_free(design);
    return ok;
}
