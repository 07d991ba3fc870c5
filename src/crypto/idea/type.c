#include "idea/backends.h"

#if KL_HAVE_AVX2
const kl_block_type kl_block_idea = {8, {16}, .backends = {&kl_idea_avx2, &kl_idea_portable}};
#else
const kl_block_type kl_block_idea = {8, {16}, .backends = {&kl_idea_portable}};
#endif
