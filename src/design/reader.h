/* What the parts of the design.json reader share: typed members, and errors that give the line. */
#ifndef KL_DESIGN_READER_H
#define KL_DESIGN_READER_H

#include "base/json.h"
#include "base/json_lines.h"
#include "base/name_map.h"
#include "design/design.h"

typedef struct {
    json_t *root;
    kl_json_lines lines;
    kl_design *design;
    kl_error *error;
} kl_design_reader;

uint32_t kl_reader_line(const kl_design_reader *reader, const json_t *value);
void kl_reader_refuse(const kl_design_reader *reader, const json_t *value, const char *format, ...)
    KL_PRINTF(3);

/* Reports bad input at the value's line, and yields false. */
#define KL_REFUSE(reader, value, ...) (kl_reader_refuse(reader, value, __VA_ARGS__), false)

/* Fetches a member of the given type; JSON_TRUE stands for both booleans. `member` becomes NULL
 * when one that is not `required` is missing. */
bool kl_reader_member(const kl_design_reader *reader, const json_t *object, const char *key,
                      json_type type, bool required, json_t **member);

/* The same for a list of up to `most` entries. */
bool kl_reader_list(const kl_design_reader *reader, const char *key, bool required, uint32_t most,
                    json_t **list);

/* The name of a port or module, kept in the design. `name` is left alone if the member is missing.
 */
bool kl_reader_name(const kl_design_reader *reader, const json_t *object, const char *key,
                    bool required, const char **name);

/* The same for any text that is not empty. */
bool kl_reader_text(const kl_design_reader *reader, const json_t *object, const char *key,
                    bool required, const char **text);

/* These leave the result alone if the member is missing. */
bool kl_reader_count(const kl_design_reader *reader, const json_t *object, const char *key,
                     uint32_t lowest, uint32_t highest, uint32_t *count);
bool kl_reader_constant(const kl_design_reader *reader, const json_t *object, const char *key,
                        kl_bit_string *constant);

/* Warns of members that are not in the NULL-terminated list, since they may be misspelt. */
void kl_reader_check_keys(const kl_design_reader *reader, json_t *object, const char *const *known);

/* Reads "sources", "include_dirs", "defines" and "parameters". */
bool kl_reader_sources(const kl_design_reader *reader);

/* Reads "fixed_key" and "paths" into the model, before the signals, and "key_load_cycles". */
bool kl_reader_keying(const kl_design_reader *reader);
/* Reads "reload", right after the signals. */
bool kl_reader_reload(const kl_design_reader *reader);

/* Reads "inputs" or "outputs". */
bool kl_reader_signals(const kl_design_reader *reader, bool outputs, kl_signals *signals);
/* These follow the signals, in this order. */
bool kl_reader_buses(const kl_design_reader *reader);
bool kl_reader_steps(const kl_design_reader *reader);

/* Reads "lengths" into the design's own copy of its model, and "stalls". */
bool kl_reader_messages(const kl_design_reader *reader, kl_model *model);
/* Reads "any_length" and "lanes" of a write or a read. */
bool kl_reader_step_shape(const kl_design_reader *reader, const json_t *entry, kl_bus_step *step);

/* Reads what only firmware has, after the model. */
bool kl_reader_firmware(const kl_design_reader *reader);
bool kl_reader_buffers(const kl_design_reader *reader, kl_firmware *firmware);

/* The index of the bus with this name, or KL_NONE. */
uint32_t kl_find_bus(const kl_design *design, const char *name);

#endif
