/* Values for the fields of templates, which live as long as a product. */
#ifndef KL_CORES_FIELDS_H
#define KL_CORES_FIELDS_H

#include "cores/product.h"
#include "cores/template.h"

/* The width of an optional port, for a template: NULL, which drops its line, if it is 0. */
static inline const char *kl_bits_field(const kl_product *product, uint32_t bits)
{
    return bits > 0 ? kl_rtl_format(product->rtl, "%u", bits) : NULL;
}

/* The paragraph, cut into lines. */
const char *kl_wrapped_field(const kl_product *product, const char *paragraph);

#endif
