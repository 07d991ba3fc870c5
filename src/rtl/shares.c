#include "rtl/shares.h"

const char *kl_share_name(kl_rtl *rtl, const char *name, uint32_t share)
{
    return kl_rtl_format(rtl, "%s_s%u", name, share);
}
