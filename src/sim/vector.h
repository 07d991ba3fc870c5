/* Operations on all lanes at once. They are inlined into each entry point, and so take on its
 * instruction set. Vectors pass by pointer, since the calling convention for them depends on it. */
#ifndef KL_SIM_VECTOR_H
#define KL_SIM_VECTOR_H

#include "sim/lanes.h"

#ifdef __SANITIZE_ADDRESS__
/* Instrumenting every inlined copy would take the compiler minutes. */
#define KL_KERNEL static inline
#else
#define KL_KERNEL static inline __attribute__((always_inline))
#endif

typedef uint64_t kl_vector __attribute__((vector_size(sizeof(kl_lanes))));

#ifdef __x86_64__
#include <immintrin.h>

#define KL_AVX2 __attribute__((target("avx2,popcnt")))

KL_AVX2 static inline bool kl_avx2_any(const kl_vector *vector)
{
    return !_mm256_testz_si256((__m256i)*vector, (__m256i)*vector);
}

static inline bool kl_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
}
#else
/* Elsewhere the entry points for AVX2 are never chosen. */
#define KL_AVX2

static inline bool kl_has_avx2(void)
{
    return false;
}
#endif

/* `avx2` is a constant at each entry point. */
KL_KERNEL bool kl_vector_any(const kl_vector *vector, bool avx2 __attribute__((unused)))
{
#ifdef __x86_64__
    if (avx2) {
        return kl_avx2_any(vector);
    }
#endif
    return ((*vector)[0] | (*vector)[1] | (*vector)[2] | (*vector)[3]) != 0;
}

/* Adds `a` and `b` to `sum`, and returns the overflow in `carry`, which may be either of them. */
KL_KERNEL void kl_full_add(kl_vector *sum, kl_vector *carry, const kl_vector *a, const kl_vector *b)
{
    const kl_vector either = *a ^ *b;
    *carry = (*a & *b) | (either & *sum);
    *sum ^= either;
}

#endif
