#include "rtl/verilog_writer.h"

#include "base/wrap.h"

const kl_node *kl_writer_node(const kl_verilog_writer *w, uint32_t index)
{
    return &w->module->nodes.items[index];
}

void kl_writer_end_line(kl_verilog_writer *w, int depth)
{
    const char *indent = kl_arena_format(&w->names.arena, "%*s", 2 * depth + 4, "");
    kl_text_add_wrapped(w->text, indent + 4, indent, kl_text_string(&w->line));
    kl_text_free(&w->line);
}

void kl_writer_separate(kl_verilog_writer *w)
{
    if (w->text->bytes[w->text->length - 2] != '\n') {
        kl_text_add(w->text, "\n");
    }
}

const char *kl_writer_range(kl_verilog_writer *w, uint32_t width)
{
    return width == 1 ? "" : kl_arena_format(&w->names.arena, "[%u:0] ", width - 1);
}
