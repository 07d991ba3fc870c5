/* The syntax tree of a Liberty file. It gives no meaning to any name. */
#ifndef KL_NETLIST_LIBERTY_SYNTAX_H
#define KL_NETLIST_LIBERTY_SYNTAX_H

#include <stdint.h>

#include "base/arena.h"

typedef enum {
    KL_LIBERTY_SIMPLE,  /* name : value; */
    KL_LIBERTY_COMPLEX, /* name (values); */
    KL_LIBERTY_GROUP,   /* name (values) { children } */
} kl_liberty_form;

typedef struct {
    const char *text;
    bool quoted;
} kl_liberty_value;

typedef struct kl_liberty_node {
    const char *name;
    kl_liberty_form form;
    kl_liberty_value *values;
    uint32_t value_count;
    uint32_t line;
    const char *path;
    struct kl_liberty_node *children;
    struct kl_liberty_node *next;
} kl_liberty_node;

/* Returns the file's `library` group. The tree lives in `arena`. */
kl_liberty_node *kl_liberty_parse(const char *text, const char *path, kl_arena *arena,
                                  kl_error *error);

bool kl_liberty_is(const kl_liberty_node *node, const char *name);
/* The first node of that name from `node` on, and the first such child. NULL passes through. */
const kl_liberty_node *kl_liberty_find(const kl_liberty_node *node, const char *name);
const kl_liberty_node *kl_liberty_child(const kl_liberty_node *group, const char *name);

/* The node's first value, and that of a child. "" where there is none. */
const char *kl_liberty_text(const kl_liberty_node *node) KL_NEVER_NULL;
const char *kl_liberty_attribute(const kl_liberty_node *group, const char *name) KL_NEVER_NULL;
bool kl_liberty_says(const kl_liberty_node *group, const char *name, const char *value);

#define KL_LIBERTY_EACH(node, group, name)                                                         \
    for (const kl_liberty_node *(node) = kl_liberty_child(group, name); (node);                    \
         (node) = kl_liberty_find((node)->next, name))

#endif
