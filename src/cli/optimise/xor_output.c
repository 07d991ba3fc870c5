#include "cli/optimise/xor_output.h"

#include <inttypes.h>
#include <stdlib.h>

#include "report/result.h"
#include "report/result_folder.h"
#include "rtl/verilog.h"

static void add_command(const kl_xor_run *run, kl_text *text)
{
    char *path = kl_format("%s%s", run->path[0] == '-' ? "./" : "", run->path);
    kl_text_add(text, "keylathe optimise xor ");
    kl_text_add_shell_word(text, path);
    free(path);
    if (run->polynomial) {
        kl_text_printf(text, " --poly 0x%x", run->polynomial);
    }
    if (run->radix) {
        kl_text_printf(text, " --radix %s", run->radix == KL_RADIX_HEX ? "hex" : "dec");
    }
    if (run->settings.depth_limit != KL_XOR_ANY_DEPTH) {
        kl_text_printf(text, " --depth %u", run->settings.depth_limit);
    }
    kl_text_printf(text, " --seed %" PRIu64 " --effort %" PRIu64, run->settings.seed,
                   run->result.effort);
}

static void add_network_file(const kl_xor_run *run, const char *command, kl_text *text)
{
    const kl_xor_candidate *best = &run->result.best;
    kl_text_printf(text, "# %zu XORs, depth %u. Made by:\n# ", best->network.gates.count,
                   best->depth);
    /* A path may hold a line end, and the rest of it must stay a comment. */
    for (; *command; command++) {
        kl_text_append(text, command, 1);
        kl_text_add(text, *command == '\n' || *command == '\r' ? "# " : "");
    }
    kl_text_add(text, "\n");
    kl_xor_network_print(&best->network, text);
}

static void set_count(json_t *result, const char *key, uint64_t count)
{
    json_object_set_new(result, key, json_integer((json_int_t)count));
}

static json_t *describe(const kl_xor_run *run, const kl_xor_network *checked, const char *command)
{
    const uint32_t limit = run->settings.depth_limit;
    json_t *result = kl_json_result("optimise xor");
    json_object_set_new(result, "file", kl_json_text(run->path));
    json_object_set_new(result, "polynomial",
                        run->polynomial ? json_sprintf("0x%x", run->polynomial) : json_null());
    set_count(result, "inputs", checked->input_count);
    set_count(result, "outputs", checked->output_count);
    set_count(result, "xors", checked->gates.count);
    set_count(result, "depth", kl_xor_network_depth(checked));
    json_object_set_new(result, "verified", json_true());
    set_count(result, "naive_xors", kl_bit_matrix_naive_xors(&run->matrix));
    set_count(result, "greedy_xors", run->result.greedy_xors);
    set_count(result, "least_depth", kl_bit_matrix_least_depth(&run->matrix));
    json_object_set_new(result, "depth_limit",
                        limit == KL_XOR_ANY_DEPTH ? json_null() : json_integer(limit));
    set_count(result, "seed", run->settings.seed);
    set_count(result, "effort", run->result.effort);
    set_count(result, "symmetry_order", run->result.symmetry_order);
    json_object_set_new(result, "start", json_string(run->result.best.start));
    set_count(result, "start_order", run->result.best.start_order);
    json_object_set_new(result, "reproduce", kl_json_text(command));
    return result;
}

static void print_summary(const kl_xor_run *run, const kl_xor_network *checked, const char *command)
{
    const kl_bit_matrix *matrix = &run->matrix;
    const uint32_t degree = kl_polynomial_degree(run->polynomial);
    if (run->polynomial) {
        printf("Matrix     %u by %u over GF(2^%u) modulo 0x%x: ", matrix->rows / degree,
               matrix->columns / degree, degree, run->polynomial);
    } else {
        printf("Matrix     binary: ");
    }
    printf("%u inputs, %u outputs\n", matrix->columns, matrix->rows);
    printf("XORs       %zu (naive %u, greedy %u)\n", checked->gates.count,
           kl_bit_matrix_naive_xors(matrix), run->result.greedy_xors);
    printf("Depth      %u (least possible %u)\n", kl_xor_network_depth(checked),
           kl_bit_matrix_least_depth(matrix));
    printf("Verified   equal to the matrix on every input\nReproduce  %s\n", command);
}

static bool write_named(const char *folder, const char *name, const char *extension,
                        const kl_text *text, kl_error *error)
{
    char *path = kl_format("%s/%s.%s", folder, name, extension);
    const bool ok = kl_write_or_rescue(path, text, error);
    free(path);
    return ok;
}

static bool write_sources(const char *folder, const char *name, const kl_xor_network *network,
                          kl_error *error)
{
    kl_text verilog = {0};
    kl_text c_source = {0};
    kl_rtl *rtl = kl_rtl_new();
    const kl_module *module = kl_xor_network_module(rtl, name, network);
    bool ok = kl_rtl_check(rtl, error);
    if (ok) {
        kl_verilog_module(module, &verilog);
        kl_xor_network_print_c(network, name, &c_source);
        ok = write_named(folder, name, "v", &verilog, error) &&
             write_named(folder, name, "c", &c_source, error);
    }
    kl_rtl_free(rtl);
    kl_text_free(&verilog);
    kl_text_free(&c_source);
    return ok;
}

bool kl_xor_run_report(const kl_xor_run *run, const kl_analysis_settings *common, kl_error *error)
{
    kl_text command = {0};
    kl_text file = {0};
    add_command(run, &command);
    add_network_file(run, command.bytes, &file);
    kl_xor_network checked;
    bool ok = kl_xor_network_parse(file.bytes, "the network found", &checked, error) &&
              kl_xor_network_check(&checked, &run->matrix, error);
    if (ok) {
        /* Printed first: if writing fails, the command that finds the network again is not lost. */
        json_t *result = describe(run, &checked, command.bytes);
        if (common->json) {
            kl_json_print(result);
        } else {
            print_summary(run, &checked, command.bytes);
        }
        ok = !common->output || (write_named(common->output, run->name, "xor", &file, error) &&
                                 write_sources(common->output, run->name, &checked, error) &&
                                 kl_report_write_result(common->output, result, error));
        json_decref(result);
    }
    kl_xor_network_free(&checked);
    kl_text_free(&command);
    kl_text_free(&file);
    return ok;
}
