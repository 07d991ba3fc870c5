#ifndef KL_BASE_VECTOR_LOOP_H
#define KL_BASE_VECTOR_LOOP_H

/* Compiles a function for AVX2 as well as portably, and chooses at run time. Both come from the
 * same arithmetic in the same order, so they give the same bytes.
 * For Clang 14, the function must be static, and the only one of its name with this attribute. */
#if defined(__x86_64__)
#define KL_VECTOR_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define KL_VECTOR_LOOP
#endif

#endif
