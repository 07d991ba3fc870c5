/* The programs that are installed with us. */
#ifndef KL_BASE_OWN_PROGRAM_H
#define KL_BASE_OWN_PROGRAM_H

/* Looks beside the running program, then in the prefix of the shared library that holds this code,
 * and then on PATH. Returns a path to free(), or NULL. */
char *kl_find_own_program(const char *name);

#endif
