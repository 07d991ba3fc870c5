#include "api/result.h"

#include <stdlib.h>
#include <string.h>

kl_toolkit_status kl_toolkit_status_of(const kl_toolkit_result *result)
{
    return (kl_toolkit_status)result->error.status;
}

const char *kl_toolkit_reason(const kl_toolkit_result *result)
{
    return result->error.message;
}

const char *kl_toolkit_messages(const kl_toolkit_result *result)
{
    return result->messages ? result->messages : "";
}

const char *kl_toolkit_json(const kl_toolkit_result *result)
{
    return result->json ? result->json : "";
}

static const json_t *child_of(const json_t *parent, const char *name, size_t length)
{
    if (!json_is_array(parent)) {
        return json_object_getn(parent, name, length);
    }
    const bool is_index = length > 0 && strspn(name, "0123456789") == length;
    return is_index ? json_array_get(parent, strtoul(name, NULL, 10)) : NULL;
}

static const json_t *member_at(const kl_toolkit_result *result, const char *path)
{
    const json_t *member = result->document;
    while (true) {
        const size_t length = strcspn(path, "/");
        member = child_of(member, path, length);
        if (path[length] == '\0') {
            return member;
        }
        path += length + 1;
    }
}

bool kl_toolkit_number(const kl_toolkit_result *result, const char *path, double *value)
{
    const json_t *member = member_at(result, path);
    if (!json_is_number(member)) {
        return false;
    }
    *value = json_number_value(member);
    return true;
}

bool kl_toolkit_boolean(const kl_toolkit_result *result, const char *path, bool *value)
{
    const json_t *member = member_at(result, path);
    if (!json_is_boolean(member)) {
        return false;
    }
    *value = json_is_true(member);
    return true;
}

bool kl_toolkit_string(const kl_toolkit_result *result, const char *path, const char **value)
{
    const json_t *member = member_at(result, path);
    if (!json_is_string(member)) {
        return false;
    }
    *value = json_string_value(member);
    return true;
}

bool kl_toolkit_list_length(const kl_toolkit_result *result, const char *path, size_t *value)
{
    const json_t *member = member_at(result, path);
    if (!json_is_array(member)) {
        return false;
    }
    *value = json_array_size(member);
    return true;
}

void kl_toolkit_free(kl_toolkit_result *result)
{
    if (!result) {
        return;
    }
    json_decref(result->document);
    free(result->json);
    free(result->messages);
    free(result);
}
