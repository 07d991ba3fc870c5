/* The stored Kalyna networks, against field arithmetic that shares nothing with the optimiser. */
#include "support/unit.h"

#include "base/embedded.h"
#include "logic/xor/network.h"

extern const kl_embedded_file kl_stored_circuits[];

static const uint8_t mix[8] = {0x01, 0x01, 0x05, 0x01, 0x08, 0x06, 0x07, 0x04};
static const uint8_t unmix[8] = {0xad, 0x95, 0x76, 0xa8, 0x2f, 0x49, 0xd7, 0xca};

typedef struct {
    const char *name;
    const uint8_t *first_row;
    uint32_t input_bytes;
    uint32_t output_bytes;
    uint32_t most_xors;
    uint32_t most_depth;
} stored_network;

static const stored_network stored[] = {
    {"kalyna/mix.xor", mix, 8, 8, 434, 6},
    {"kalyna/mix_rows1.xor", mix, 8, 1, 85, 5},
    {"kalyna/mix_rows2.xor", mix, 8, 2, 138, 6},
    {"kalyna/mix_rows4.xor", mix, 8, 4, 248, 6},
    {"kalyna/unmix.xor", unmix, 8, 8, 694, 8},
    {"kalyna/unmix_columns1.xor", unmix, 1, 8, 55, 5},
    {"kalyna/unmix_columns2.xor", unmix, 2, 8, 140, 6},
    {"kalyna/unmix_columns4.xor", unmix, 4, 8, 332, 7},
};

static uint8_t multiply(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (uint32_t bit = 8; bit-- > 0;) {
        product = product << 1 ^ (product & 0x80 ? 0x11d : 0) ^ (b >> bit & 1 ? a : 0);
    }
    return (uint8_t)product;
}

static uint64_t mix_column(const uint8_t *first_row, uint64_t column)
{
    uint64_t mixed = 0;
    for (uint32_t row = 0; row < 8; row++) {
        for (uint32_t i = 0; i < 8; i++) {
            const uint64_t term = multiply(first_row[(i - row) % 8], (uint8_t)(column >> 8 * i));
            mixed ^= term << 8 * row;
        }
    }
    return mixed;
}

static uint64_t run_network(const kl_xor_network *network, uint64_t input)
{
    bool *bits = kl_alloc(network->input_count + network->gates.count, sizeof *bits);
    for (uint32_t i = 0; i < network->input_count; i++) {
        bits[i] = input >> i & 1;
    }
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        bits[network->input_count + i] = bits[gate.left] != bits[gate.right];
    }
    uint64_t output = 0;
    for (uint32_t i = 0; i < network->output_count; i++) {
        output |= (uint64_t)bits[network->outputs[i]] << i;
    }
    free(bits);
    return output;
}

static bool is_right(const kl_xor_network *network, const stored_network *expected)
{
    const uint64_t kept = UINT64_MAX >> (64 - 8 * expected->output_bytes);
    for (uint32_t bit = 0; bit < 8 * expected->input_bytes; bit++) {
        const uint64_t unit = (uint64_t)1 << bit;
        if (run_network(network, unit) != (mix_column(expected->first_row, unit) & kept)) {
            return false;
        }
    }
    return true;
}

TEST(the_two_matrices_undo_each_other)
{
    for (uint32_t bit = 0; bit < 64; bit++) {
        const uint64_t unit = (uint64_t)1 << bit;
        assert_int_equal(mix_column(unmix, mix_column(mix, unit)), unit);
    }
}

TEST(each_network_is_right_and_small)
{
    for (const stored_network *entry = stored; entry < stored + KL_COUNT(stored); entry++) {
        const char *text = kl_embedded_text(kl_stored_circuits, entry->name);
        REQUIRE(text);
        kl_xor_network network;
        kl_error error;
        REQUIRE_OK(kl_xor_network_parse(text, entry->name, &network, &error), error);
        REQUIRE(network.input_count == 8 * entry->input_bytes);
        REQUIRE(network.output_count == 8 * entry->output_bytes);
        assert_true(is_right(&network, entry));
        assert_in_range(network.gates.count, 1, entry->most_xors);
        assert_in_range(kl_xor_network_depth(&network), 1, entry->most_depth);

        char *heading =
            kl_format("# %zu XORs, depth %u.", network.gates.count, kl_xor_network_depth(&network));
        assert_contains(text, heading);
        free(heading);

        network.gates.items[network.gates.count - 1].left ^= 1;
        assert_false(is_right(&network, entry));
        kl_xor_network_free(&network);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_matrices_undo_each_other),
        cmocka_unit_test(each_network_is_right_and_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
