#include "rc6/backends.h"

#if KL_HAVE_AVX2
const kl_block_type kl_block_rc6 = {16, {16, 24, 32}, .backends = {&kl_rc6_avx2, &kl_rc6_portable}};
#else
const kl_block_type kl_block_rc6 = {16, {16, 24, 32}, .backends = {&kl_rc6_portable}};
#endif
