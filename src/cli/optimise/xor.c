/* keylathe optimise xor: a short XOR network for the user's matrix. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/flags/analysis.h"
#include "cli/optimise/xor_output.h"
#include "logic/xor/field_polynomial.h"
#include "logic/xor/matrix_file.h"

enum {
    DEFAULT_EFFORT = 96,
    MAX_NAME_LENGTH = 100,
};

static const kl_flag flags[] = {
    {"poly", 0, "P", "the field's polynomial, such as 0x11d (default: binary)"},
    {"radix", 0, "hex|dec", "how to read numbers without a prefix"},
    {"depth", 0, "N", "at most this many XORs on any path"},
    {"effort", 0, "N", "stop after this many trials (default 96)"},
    {"time", 0, "SECONDS", "stop after this long, and report the effort done"},
    {"name", 0, "NAME", "call the module and files NAME_network (default xor)"},
    {0},
};

/* The suffix keeps the name clear of every keyword of Verilog and C. */
static bool read_name(const kl_arguments *arguments, char **name, kl_error *error)
{
    const char *stem = kl_flag_given(arguments, "name") ? kl_flag_text(arguments, "name") : "xor";
    *name = kl_format("%s_network", stem);
    size_t length = 0;
    while (isalnum((unsigned char)stem[length]) || stem[length] == '_') {
        length++;
    }
    return (!stem[length] && length <= MAX_NAME_LENGTH && !isdigit((unsigned char)*stem)) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "--name takes up to %d letters, digits and _, with no digit first, not '%s'",
                   MAX_NAME_LENGTH, stem);
}

static bool read_settings(const kl_arguments *arguments, const kl_analysis_settings *common,
                          kl_xor_settings *settings, kl_error *error)
{
    uint64_t depth = KL_XOR_ANY_DEPTH;
    *settings = (kl_xor_settings){
        .seed = common->seed,
        .jobs = common->jobs,
        .effort = kl_flag_given(arguments, "time") ? INT64_MAX : DEFAULT_EFFORT,
        .seconds = INFINITY,
    };
    const bool ok = kl_flag_integer(arguments, "depth", 0, KL_XOR_MAX_DEPTH, &depth, error) &&
                    kl_flag_integer(arguments, "effort", 0, INT64_MAX, &settings->effort, error) &&
                    kl_flag_positive(arguments, "time", &settings->seconds, error);
    settings->depth_limit = (uint32_t)depth;
    return ok;
}

static bool read_matrix(const kl_arguments *arguments, kl_xor_run *run, kl_error *error)
{
    const char *polynomial = kl_flag_text(arguments, "poly");
    kl_number_table table = {0};
    const bool ok =
        (!polynomial || kl_field_polynomial_parse(polynomial, &run->polynomial, error)) &&
        kl_radix_parse(kl_flag_text(arguments, "radix"), &run->radix, error) &&
        kl_number_table_read(run->path, run->radix, &table, error) &&
        kl_matrix_from_table(&table, &run->polynomial, &run->matrix, error);
    kl_number_table_free(&table);
    return ok;
}

static void print_progress(const kl_xor_result *so_far, void *context)
{
    const double *start = context;
    fprintf(stderr, "%7.1f s  effort %4" PRIu64 ": %zu XORs, depth %u\n", kl_seconds_now() - *start,
            so_far->effort, so_far->best.network.gates.count, so_far->best.depth);
}

static bool search(kl_xor_run *run, kl_error *error)
{
    double start = kl_seconds_now();
    kl_xor_settings settings = run->settings;
    settings.on_progress = print_progress;
    settings.context = &start;
    return kl_xor_search(&run->matrix, &settings, &run->result, error);
}

static bool run_optimise_xor(const kl_arguments *arguments, kl_error *error)
{
    static const char *const endings[] = {".xor", ".v", ".c", NULL};
    kl_analysis_settings common;
    kl_xor_run run = {.path = arguments->operands.items[0]};
    const bool ok = kl_read_analysis_flags(arguments, &common, error) &&
                    read_name(arguments, &run.name, error) &&
                    read_settings(arguments, &common, &run.settings, error) &&
                    read_matrix(arguments, &run, error) &&
                    kl_prepare_output(&common, run.path, run.name, endings, error) &&
                    search(&run, error) && kl_xor_run_report(&run, &common, error);
    kl_xor_network_free(&run.result.best.network);
    kl_bit_matrix_free(&run.matrix);
    free(run.name);
    return ok;
}

const kl_command kl_optimise_xor_command = {
    .name = "optimise xor",
    .usage = "FILE [FLAG...]",
    .summary = "find a short XOR network for a binary or GF(2^8) matrix",
    .details = "Finds a short network of two-input XORs for the matrix in FILE, a row a line,\n"
               "and proves it equal to the matrix. The matrix is binary unless --poly or a line\n"
               "'poly: 0x11d' names a field. Bit b of element j is then input or output 8j+b.\n"
               "With -o it writes Verilog, C, the network and the result.\n"
               "The same seed and effort give the same network at any -j.\n",
    .example = "keylathe optimise xor examples/aes-mixcolumns.txt --time 10 -o aes-mix",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {flags, kl_analysis_flags},
    .run = run_optimise_xor,
};
