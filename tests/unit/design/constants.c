/* The numbers of design.json, in each base. Python gave the spellings of 3^100. */
#include "base/text.h"
#include "design/reference.h"
#include "support/unit.h"

/* `wanted` is in hex, with the lowest byte first. */
static void expect_constant(const char *text, const char *wanted)
{
    kl_arena arena = {0};
    kl_bit_string constant;
    kl_text found = {0};
    REQUIRE(kl_parse_constant(&arena, text, &constant));
    kl_text_add_hex(&found, constant.bytes, constant.byte_count);
    assert_string_equal(kl_text_string(&found), wanted);
    kl_text_free(&found);
    kl_arena_free(&arena);
}

TEST(all_bases_agree)
{
    static const char *const power = "d11338cf557d94d675f7415b56683767ca53465a";
    expect_constant("515377520732011331036461129765621272702107522001", power);
    expect_constant("0x5A4653CA673768565B41F775D6947D55CF3813D1", power);
    expect_constant("160'o55106247451471566412626640767353532243725271716011721", power);
    expect_constant("0b0000_0001_0000_0010", "0201");
    expect_constant("000", "00");
    expect_constant("16'h0000", "00");
}

TEST(a_number_needs_digits_of_its_base)
{
    static const char *const texts[] = {"", "_", "0x", "4'b_", "4'b2", "4'q1", "1a", "-1"};
    kl_arena arena = {0};
    for (size_t i = 0; i < KL_COUNT(texts); i++) {
        kl_bit_string constant;
        assert_false(kl_parse_constant(&arena, texts[i], &constant));
    }
    kl_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_bases_agree),
        cmocka_unit_test(a_number_needs_digits_of_its_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
