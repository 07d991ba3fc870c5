/* Finds the line of a value in a JSON text, which Jansson forgets once the text has parsed. */
#ifndef KL_BASE_JSON_LINES_H
#define KL_BASE_JSON_LINES_H

#include <stdint.h>

#include <jansson.h>

/* `root` was parsed from `text`, and `value` is a part of it. Jansson has one true, false and null
 * for all, so those give their first occurrence. */
uint32_t kl_json_line(const char *text, json_t *root, const json_t *value);

#endif
