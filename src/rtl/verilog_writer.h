/* The state of writing one module, and the layout of its lines. */
#ifndef KL_RTL_VERILOG_WRITER_H
#define KL_RTL_VERILOG_WRITER_H

#include "base/text.h"
#include "rtl/verilog_names.h"

typedef struct {
    const kl_module *module;
    kl_verilog_names names;
    kl_text *text;
    kl_text line; /* a statement that may need wrapping */
} kl_verilog_writer;

const kl_node *kl_writer_node(const kl_verilog_writer *w, uint32_t index);
/* Moves `line` to the text, indented by `depth` levels. */
void kl_writer_end_line(kl_verilog_writer *w, int depth);
/* Starts a group of lines with one blank line. */
void kl_writer_separate(kl_verilog_writer *w);
/* Such as "[7:0] ", and "" for one bit. */
const char *kl_writer_range(kl_verilog_writer *w, uint32_t width);

#endif
