/* Finds the line of a value in a JSON text, which Jansson forgets once the text has parsed. */
#ifndef KL_BASE_JSON_LINES_H
#define KL_BASE_JSON_LINES_H

#include <jansson.h>

#include "base/memory.h"

typedef struct {
    const json_t *value;
    uint32_t line;
} kl_json_place;

/* Release with free(lines.items). */
typedef KL_LIST(kl_json_place) kl_json_lines;

/* `root` was parsed from `text`. */
kl_json_lines kl_json_lines_of(const char *text, json_t *root);

/* 1 for a value that is no part of the root. Jansson has one true, false and null for all, so those
 * give their first occurrence. */
uint32_t kl_json_line(const kl_json_lines *lines, const json_t *value);

#endif
