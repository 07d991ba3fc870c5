#include "cli/list/as_json.h"

#include "cli/list/kems.h"
#include "cli/systems.h"
#include "design/model.h"

/* Each option with its value, or with a list of them. Any one is enough. */
static json_t *conditions_json(const kl_condition *conditions)
{
    json_t *object = json_object();
    for (; conditions->option; conditions++) {
        json_t *known = json_object_get(object, conditions->option);
        json_t *value = json_string(conditions->value);
        if (json_is_array(known)) {
            json_array_append_new(known, value);
        } else {
            json_object_set_new(object, conditions->option,
                                known ? json_pack("[O, o]", known, value) : value);
        }
    }
    return object;
}

static json_t *option_json(const kl_option *option)
{
    json_t *values = option->values ? json_array() : json_null();
    for (size_t i = 0; option->values && option->values[i]; i++) {
        json_array_append_new(values, json_string(option->values[i]));
    }
    json_t *only_with = option->only_with ? conditions_json(option->only_with) : NULL;
    return json_pack("{s:s, s:s, s:o, s:s?, s:o*}", "name", option->name, "help", option->help,
                     "values", values, "default", option->default_value, "only_with", only_with);
}

static json_t *core_json(const kl_core *core)
{
    json_t *options = json_array();
    for (uint32_t i = 0; i < core->option_count; i++) {
        json_array_append_new(options, option_json(&core->options[i]));
    }
    return json_pack("{s:s, s:s, s:o}", "name", core->name, "summary", core->summary, "options",
                     options);
}

static json_t *lengths_json(const kl_algorithm *algorithm, kl_sized_part part)
{
    const kl_lengths lengths = kl_algorithm_lengths(algorithm, part);
    json_t *list = json_array();
    for (size_t i = 0; i < lengths.count; i++) {
        json_array_append_new(list, json_integer((json_int_t)lengths.items[i]));
    }
    return list;
}

static json_t *algorithms_json(void)
{
    json_t *list = json_array();
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        json_t *entry = json_pack("{s:s, s:s, s:s, s:i, s:i}", "name", row->name, "purpose",
                                  kl_purpose_name(row->mode->purpose), "standing",
                                  kl_standing_name(row->standing), "block_bits",
                                  8 * (int)row->block_bytes, "key_bits", 8 * (int)row->key_bytes);
        json_object_set_new(entry, "iv_bytes", lengths_json(row, KL_PART_IV));
        json_object_set_new(entry, "tag_bytes", lengths_json(row, KL_PART_TAG));
        json_object_set_new(entry, "segment_bytes", lengths_json(row, KL_PART_SEGMENT));
        json_object_set_new(entry, "length_bytes", lengths_json(row, KL_PART_LENGTH_FIELD));
        json_object_set_new(entry, "can_pad", json_boolean(row->mode->can_pad));
        json_object_set_new(entry, "caution", json_pack("s?", row->mode->caution));
        if (row->mode->purpose == KL_KEM) {
            kl_add_kem_lengths(entry, row);
        }
        json_array_append_new(list, entry);
    }
    return list;
}

static json_t *cores_json(const kl_core *const *cores)
{
    json_t *list = json_array();
    for (; *cores; cores++) {
        json_array_append_new(list, core_json(*cores));
    }
    return list;
}

void kl_print_list_json(const kl_core *const *cores, const kl_core *const *routines)
{
    json_t *models = json_array();
    for (const kl_model *model = kl_models; model->name; model++) {
        json_array_append_new(models, json_pack("{s:s, s:i, s:i}", "name", model->name,
                                                "block_bits", 8 * (int)model->block_bytes,
                                                "key_bits", 8 * (int)model->key_bytes));
    }
    json_t *document = kl_json_result("list");
    json_object_set_new(document, "cores", cores_json(cores));
    json_object_set_new(document, "systems", cores_json(kl_all_systems()));
    json_object_set_new(document, "routines", cores_json(routines));
    json_object_set_new(document, "algorithms", algorithms_json());
    json_object_set_new(document, "models", models);
    kl_json_print(document);
    json_decref(document);
}
