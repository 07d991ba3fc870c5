#include "keccak/permutation.h"

#include "common/path.h"

typedef uint64_t lane;
#define LANE_CODE

KL_INLINE lane rotate_lane(lane value, unsigned distance)
{
    return value << distance | value >> (-distance & 63);
}

#include "keccak/rounds.h"

#if KL_HAVE_AVX2
/* One state runs fastest in general registers, where BMI has AND-NOT and a copying rotation. */
KL_BMI static void permute_bmi(uint64_t *lanes)
{
    keccak_rounds(lanes);
}
#endif

void kl_keccak_permute(uint64_t *lanes, kl_crypto_path path)
{
#if KL_HAVE_AVX2
    if (path == KL_CRYPTO_PATH_AVX2) {
        permute_bmi(lanes);
        return;
    }
#endif
    (void)path;
    keccak_rounds(lanes);
}

void kl_keccak_permute_x4(uint64_t *lanes, kl_crypto_path path)
{
#if KL_HAVE_AVX2
    if (path == KL_CRYPTO_PATH_AVX2) {
        kl_keccak_permute_x4_avx2(lanes);
        return;
    }
#endif
    uint64_t single[KL_KECCAK_LANES];
    for (size_t way = 0; way < 4; way++) {
        for (size_t i = 0; i < KL_KECCAK_LANES; i++) {
            single[i] = lanes[4 * i + way];
        }
        kl_keccak_permute(single, path);
        for (size_t i = 0; i < KL_KECCAK_LANES; i++) {
            lanes[4 * i + way] = single[i];
        }
    }
    kl_crypto_wipe(single, sizeof single);
}

void kl_keccak_f1600(uint64_t lanes[KL_KECCAK_LANES])
{
    kl_keccak_permute(lanes, kl_crypto_best_path());
}

void kl_keccak_f1600_x4(uint64_t lanes[4 * KL_KECCAK_LANES])
{
    kl_keccak_permute_x4(lanes, kl_crypto_best_path());
}
