/* Files of numbers, read as a matrix and as S-boxes. The parts are the file and a polynomial. */
#include <stdlib.h>

#include "logic/sbox/sbox.h"
#include "logic/xor/field_polynomial.h"
#include "logic/xor/matrix_file.h"
#include "logic/xor/network.h"
#include "rig/rig.h"

static void check_matrix(const kl_bit_matrix *matrix, uint32_t polynomial)
{
    const uint32_t bits = KL_MAX(kl_polynomial_degree(polynomial), 1);
    FUZZ_REQUIRE(matrix->rows > 0 && matrix->rows <= KL_XOR_MAX_PORTS);
    FUZZ_REQUIRE(matrix->columns > 0 && matrix->columns <= KL_XOR_MAX_PORTS);
    FUZZ_REQUIRE(matrix->rows % bits == 0 && matrix->columns % bits == 0);
    for (uint32_t row = 0; row < matrix->rows; row++) {
        FUZZ_REQUIRE(kl_bit_matrix_row_weight(matrix, row) <= matrix->columns);
    }
}

static void read_matrix(const char *path, uint32_t polynomial)
{
    kl_error error = {0};
    kl_number_table table = {0};
    kl_bit_matrix matrix;
    if (fuzz_accepted(kl_number_table_read(path, KL_RADIX_UNKNOWN, &table, &error), &error) &&
        fuzz_accepted(kl_matrix_from_table(&table, &polynomial, &matrix, &error), &error)) {
        check_matrix(&matrix, polynomial);
        kl_bit_matrix_free(&matrix);
    }
    kl_number_table_free(&table);
}

static void read_sboxes(const char *path, const kl_sbox_file_hints *hints)
{
    kl_error error = {0};
    kl_sbox_set set;
    if (!fuzz_accepted(kl_sbox_set_read(path, hints, &set, &error), &error)) {
        return;
    }
    FUZZ_REQUIRE(set.count > 0 && set.count <= KL_SBOX_MAX_BOXES);
    FUZZ_REQUIRE(set.input_bits > 0 && set.input_bits <= KL_SBOX_MAX_BITS);
    for (uint32_t row = 0; row < set.count << set.input_bits; row++) {
        FUZZ_REQUIRE(kl_sbox_entry(&set, row) >> set.output_bits == 0);
    }
    fuzz_accepted(kl_sbox_set_invert(&set, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const kl_sbox_file_hints hints[] = {{0}, {0}, {4, 4, 0}, {0, 0, 16}, {2, 0, 10}};
    fuzz_part parts[2];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    const char *path = fuzz_file("numbers.txt", parts[0].bytes, parts[0].size);
    char *flag = fuzz_string(parts[1].bytes, parts[1].size);
    kl_error error = {0};
    uint32_t polynomial = 0;
    if (!*flag || fuzz_accepted(kl_field_polynomial_parse(flag, &polynomial, &error), &error)) {
        read_matrix(path, polynomial);
    }
    free(flag);
    read_sboxes(path, &hints[parts[1].size % KL_COUNT(hints)]);
    return 0;
}
