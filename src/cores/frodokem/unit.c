#include "cores/frodokem/unit.h"

#include "rtl/bundle.h"
#include "rtl/control.h"

uint32_t frodo_index_bits(const frodo_spec *spec)
{
    return kl_index_width(frodo_store_map_of(spec).words);
}

frodo_unit frodo_unit_start(const frodo_program *program, const char *name, const char *purpose)
{
    const frodo_spec *spec = program->spec;
    kl_module *module = kl_module_new(spec->rtl, kl_rtl_format(spec->rtl, "frodokem_%s", name));
    kl_module_describe(module, "%s", purpose);
    frodo_unit unit = {.spec = spec, .level = spec->level, .module = module};
    for (frodo_flag flag = 0; flag < FRODO_FLAG_COUNT; flag++) {
        unit.is[flag] = frodo_has(program->used_flags, flag)
                            ? kl_input(module, frodo_flag_name(flag), 1)
                            : kl_constant(module, 1, 0);
    }
    unit.begins = kl_input(module, "begins", 1);
    unit.last_index = kl_input(module, "last_index", frodo_index_bits(spec));
    unit.from = kl_input(module, "from", FRODO_WORD_BITS);
    unit.to = kl_input(module, "to", frodo_index_bits(spec));
    unit.first_column = kl_input(module, "first_column", frodo_column_bits(spec));
    return unit;
}

kl_module *frodo_unit_finish(const frodo_unit *unit)
{
    kl_drop_unused_inputs(unit->module);
    return unit->module;
}

kl_sig frodo_quotient(kl_sig value, uint32_t divisor)
{
    const uint32_t dropped = divisor > 1 ? kl_index_width(divisor) : 0;
    return dropped < kl_width(value) ? kl_slice(value, dropped, kl_width(value) - dropped)
                                     : kl_constant(value.module, 1, 0);
}

kl_sig frodo_remainder_choice(kl_sig value, uint32_t divisor)
{
    return kl_decode(kl_slice(value, 0, kl_index_width(divisor)), divisor);
}

kl_sig frodo_matrix_address(const frodo_spec *spec, kl_sig word, kl_sig turn, uint32_t words)
{
    return kl_resize(spec->turns > 1 ? kl_concat(KL_SIGS(turn, word)) : word,
                     kl_index_width(words));
}

static const char *port_name(const frodo_unit *unit, const char *side, const char *part)
{
    return kl_rtl_format(unit->spec->rtl, "%s_%s", side, part);
}

static void walk_matrix(const frodo_unit *u, const frodo_cursor *cursor, kl_sig moves)
{
    const kl_sig by_columns = u->is[FRODO_BY_COLUMNS];
    const kl_sig short_end = kl_is(kl_slice(cursor->column, 0, FRODO_ROW_BITS), FRODO_ROWS - 1);
    const kl_sig at_end =
        kl_mux(u->is[FRODO_SHORT_ROWS], short_end, kl_is(cursor->column, u->level->n - 1));
    const kl_sig row_ends = kl_name("row_ends", kl_and(kl_not(by_columns), at_end));
    const kl_sig column_moves = kl_or(kl_not(by_columns), kl_is(cursor->row, FRODO_ROWS - 1));
    const uint32_t bits = kl_width(cursor->column);
    const kl_sig stride =
        kl_mux(u->is[FRODO_ONE_BANK], kl_constant(u->module, bits, u->spec->banks),
               kl_constant(u->module, bits, 1));
    kl_next(cursor->row, kl_gate(kl_not(u->begins), kl_step_by(cursor->row, 1)),
            kl_or(u->begins, kl_and(moves, kl_or(by_columns, row_ends))));
    kl_next(cursor->column,
            kl_mux(kl_or(u->begins, row_ends), u->first_column, kl_add(cursor->column, stride)),
            kl_or(u->begins, kl_and(moves, column_moves)));
}

frodo_cursor frodo_cursor_new(const frodo_unit *unit, const char *side, kl_sig moves)
{
    frodo_cursor cursor;
    cursor.index = kl_register(unit->module, "index", frodo_index_bits(unit->spec));
    cursor.row = kl_register(unit->module, "row", FRODO_ROW_BITS);
    cursor.column = kl_register(unit->module, "column", frodo_column_bits(unit->spec));
    kl_next(cursor.index, kl_gate(kl_not(unit->begins), kl_step_by(cursor.index, 1)),
            kl_or(unit->begins, moves));
    walk_matrix(unit, &cursor, moves);
    kl_output(unit->module, port_name(unit, side, "index"), cursor.index);
    kl_output(unit->module, port_name(unit, side, "row"), cursor.row);
    kl_output(unit->module, port_name(unit, side, "column"), cursor.column);
    return cursor;
}

frodo_cursor frodo_cursor_inputs(const frodo_unit *unit, const char *side)
{
    kl_module *module = unit->module;
    frodo_cursor cursor;
    cursor.index = kl_input(module, port_name(unit, side, "index"), frodo_index_bits(unit->spec));
    cursor.row = kl_input(module, port_name(unit, side, "row"), FRODO_ROW_BITS);
    cursor.column =
        kl_input(module, port_name(unit, side, "column"), frodo_column_bits(unit->spec));
    return cursor;
}
