#include "base/own_program.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/process.h"

/* These folders stand just below our programs in a build tree. */
static const char *const build_folders[] = {"tests", "bench", "lib"};

/* The real folder of a file, to free(), or NULL. */
static char *folder_of(const char *file)
{
    char *real = realpath(file, NULL);
    char *folder = real ? kl_path_folder(real) : NULL;
    free(real);
    return folder;
}

/* NULL when this code is linked into the program itself. */
static char *library_folder(void)
{
    Dl_info symbol;
    struct link_map *library = NULL;
    const bool is_shared = dladdr1(build_folders, &symbol, (void **)&library, RTLD_DL_LINKMAP) &&
                           library->l_name[0] != '\0';
    return is_shared ? folder_of(library->l_name) : NULL;
}

static char *find_in(const char *folder, const char *way, const char *name)
{
    char *path = kl_format("%s/%s%s", folder, way, name);
    char *found = kl_find_program(path);
    free(path);
    return found;
}

static char *find_near(const char *folder, const char *name)
{
    char *found = find_in(folder, "", name);
    for (size_t i = 0; !found && i < KL_COUNT(build_folders); i++) {
        if (strcmp(strrchr(folder, '/') + 1, build_folders[i]) == 0) {
            found = find_in(folder, "../", name);
        }
    }
    return found;
}

/* A library is in PREFIX/lib, PREFIX/lib64 or PREFIX/lib/ARCHITECTURE. */
static char *find_in_prefix(const char *folder, const char *name)
{
    const bool is_nested = !kl_starts_with(strrchr(folder, '/'), "/lib");
    char *found = find_in(folder, is_nested ? "../../bin/" : "../bin/", name);
    return found ? found : find_near(folder, name);
}

char *kl_find_own_program(const char *name)
{
    char *program = folder_of("/proc/self/exe");
    char *library = library_folder();
    char *found = program ? find_near(program, name) : NULL;
    if (!found && library) {
        found = find_in_prefix(library, name);
    }
    free(library);
    free(program);
    return found ? found : kl_find_program(name);
}
