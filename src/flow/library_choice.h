/* Which cell library to use: the user's files, an installed PDK's, or Debian's osu018. */
#ifndef KL_FLOW_LIBRARY_CHOICE_H
#define KL_FLOW_LIBRARY_CHOICE_H

#include "netlist/library.h"

#define KL_DEFAULT_LIBERTY "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
#define KL_DEFAULT_LIBERTY_PACKAGE "qflow-tech-osu018"

/* {0} chooses the default. */
typedef struct {
    const char *const *liberty_paths;
    size_t liberty_count;
    const char *pdk; /* one of kl_pdk_names, or NULL */
} kl_library_choice;

/* Ends with NULL. */
extern const char *const kl_pdk_names[];

/* The PDK's typical-corner Liberty file under $PDK_ROOT, to free(). */
char *kl_pdk_liberty(const char *pdk, kl_error *error);

/* Release the result with kl_library_free(). */
kl_library *kl_library_open(const kl_library_choice *choice, kl_error *error);

#endif
