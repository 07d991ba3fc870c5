/* How a file of numbers becomes a set of boxes. */
#include "keylathe/kalyna.h"
#include "logic/sbox/sbox.h"
#include "support/unit.h"

static kl_sbox_set read_text(const char *text, kl_sbox_file_hints hints)
{
    kl_error error;
    kl_sbox_set set;
    REQUIRE_OK(kl_sbox_set_read(scratch_file("boxes.txt", text), &hints, &set, &error), error);
    return set;
}

static void assert_shape(const kl_sbox_set *set, uint32_t count, uint32_t inputs, uint32_t outputs)
{
    assert_int_equal(set->count, count);
    assert_int_equal(set->input_bits, inputs);
    assert_int_equal(set->output_bits, outputs);
}

TEST(the_example_holds_kalynas_boxes)
{
    kl_error error;
    kl_sbox_set set;
    kl_kalyna_sboxes standard;
    REQUIRE(kl_kalyna_sboxes_init(&standard, NULL));
    REQUIRE_OK(kl_sbox_set_read(KL_SOURCE_DIR "/examples/kalyna-sboxes.txt", NULL, &set, &error),
               error);
    assert_shape(&set, 4, 8, 8);
    assert_memory_equal(set.tables, standard.forward, sizeof standard.forward);
    REQUIRE_OK(kl_sbox_set_invert(&set, &error), error);
    assert_memory_equal(set.tables, standard.inverse, sizeof standard.inverse);
}

TEST(a_permutation_settles_the_radix)
{
    const kl_sbox_set set =
        read_text("12 5 6 11 9 0 10 13 3 14 15 8 4 7 1 2\n", (kl_sbox_file_hints){0});
    assert_shape(&set, 1, 4, 4);
    assert_int_equal(set.tables[0][0], 12);
}

TEST(declarations_and_hints_divide_the_boxes)
{
    kl_sbox_set set =
        read_text("int a[4] = {1, 0, 3, 2};\nint b[4] = {0, 0, 7, 1};\n", (kl_sbox_file_hints){0});
    assert_shape(&set, 2, 2, 3);
    assert_int_equal(set.tables[1][2], 7);
    set = read_text("1 0 3 2\n3 2 1 0\n", (kl_sbox_file_hints){.input_bits = 2, .output_bits = 5});
    assert_shape(&set, 2, 2, 5);
}

TEST(doubtful_files_are_refused)
{
    static const char *const cases[][2] = {
        {"10 20\n30 40\n", "boxes.txt:1: cannot tell whether '10' is hex or decimal"},
        {"0 1 2 3\n4 5 6\n7 6 5 4\n3 2 1 0\n", "boxes.txt:2"},
        {"12 5 6 11\n9 0 10 13\n3 14 8\n4 7 1 2\n", "boxes.txt:3"},
        {"0 1 2\n", "3 numbers do not make whole boxes"},
        {"0x1 0x2\n0x100 0x3\n", "boxes.txt:2: '0x100' does not fit in 8 bits"},
        {"1 0 3 2\n3 2 1 0\n", "--input-bits 2 or --input-bits 3"},
        {"int a[] = {1, 0};\nint b[] = {0, 1, 1, 1};\n", "boxes.txt:2"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        kl_error error;
        kl_sbox_set set;
        assert_false(
            kl_sbox_set_read(scratch_file("boxes.txt", cases[index][0]), NULL, &set, &error));
        assert_error(&error, KL_BAD_INPUT, cases[index][1]);
    }
}

TEST(only_permutations_invert)
{
    kl_error error;
    kl_sbox_set set = {2, 2, 2, {{0, 1, 2, 3}, {3, 1, 0, 1}}};
    assert_false(kl_sbox_set_invert(&set, &error));
    assert_error(&error, KL_BAD_INPUT, "box 1 is not a permutation: entries 1 and 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_holds_kalynas_boxes),
        cmocka_unit_test(a_permutation_settles_the_radix),
        cmocka_unit_test(declarations_and_hints_divide_the_boxes),
        cmocka_unit_test(doubtful_files_are_refused),
        cmocka_unit_test(only_permutations_invert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
