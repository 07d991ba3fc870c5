/* Text files compiled into the program by cmake/embed.cmake. */
#ifndef KL_BASE_EMBEDDED_H
#define KL_BASE_EMBEDDED_H

typedef struct {
    const char *name; /* relative to the embedded folder; NULL ends the table */
    const char *text;
} kl_embedded_file;

/* The file's text, or NULL. */
const char *kl_embedded_text(const kl_embedded_file *table, const char *name);

#endif
