#include "cores/fields.h"

#include "base/wrap.h"
#include "rtl/kept_text.h"

const char *kl_wrapped_field(const kl_product *product, const char *paragraph)
{
    kl_text lines = {0};
    kl_text_add_wrapped(&lines, "", "", paragraph);
    return kl_keep_text(product->rtl, &lines);
}
