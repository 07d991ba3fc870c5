#include "cores/file_set.h"

#include <stdlib.h>
#include <string.h>

kl_text *kl_file_set_add(kl_file_set *files, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    KL_PUSH(*files, (kl_generated_file){.name = kl_vformat(name_format, arguments)});
    va_end(arguments);
    return &files->items[files->count - 1].content;
}

const kl_text *kl_file_set_find(const kl_file_set *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, name) == 0) {
            return &files->items[i].content;
        }
    }
    return NULL;
}

void kl_file_set_copy(kl_file_set *files, const char *folder, const kl_file_set *from,
                      const char *start)
{
    for (size_t i = 0; i < from->count; i++) {
        const kl_generated_file *file = &from->items[i];
        if (kl_starts_with(file->name, start)) {
            kl_text_append(kl_file_set_add(files, "%s%s", folder, file->name),
                           kl_text_string(&file->content), file->content.length);
        }
    }
}

void kl_file_set_free(kl_file_set *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        kl_text_free(&files->items[i].content);
    }
    free(files->items);
}
