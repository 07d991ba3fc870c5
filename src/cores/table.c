#include "cores/table.h"

#include <stdlib.h>
#include <string.h>

#include "cores/aes/aes.h"
#include "cores/core.h"
#include "cores/frodokem/frodokem.h"
#include "cores/idea/idea.h"
#include "cores/kalyna/kalyna.h"
#include "cores/keccak/keccak.h"
#include "cores/rc6/rc6.h"
#include "cores/sneik/sneik.h"
#include "cores/speedy/speedy.h"
#include "cores/trivium/trivium.h"

const kl_core *const kl_cores[] = {
    &kl_kalyna_core, &kl_keccak_core, &kl_aes_core,     &kl_idea_core,     &kl_rc6_core,
    &kl_speedy_core, &kl_sneik_core,  &kl_trivium_core, &kl_frodokem_core, NULL,
};

bool kl_configuration_parse(kl_configuration *configuration, const char *text, kl_arena *arena,
                            kl_error *error)
{
    static const char separators[] = ", \t\r\n";
    char *rest = NULL;
    const char *word = strtok_r(kl_arena_string(arena, text), separators, &rest);
    *configuration =
        (kl_configuration){.core = kl_core_find_among(kl_cores, word ? word : "", error)};
    bool ok = configuration->core != NULL;
    while (ok && (word = strtok_r(NULL, separators, &rest))) {
        ok = kl_configuration_assign(configuration, word, error);
    }
    return ok;
}
