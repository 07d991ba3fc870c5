#include "logic/sbox/search.h"

#include "base/random.h"
#include "logic/sbox/index.h"
#include "support/unit.h"

static const kl_sbox_set present = {
    1, 4, 4, {{12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2}}};

static kl_sbox_set random_set(uint32_t count, uint32_t input_bits, uint32_t output_bits)
{
    kl_sbox_set set = {count, input_bits, output_bits, {{0}}};
    kl_random random = kl_random_start(count, input_bits);
    for (uint32_t entry = 0; entry < count << input_bits; entry++) {
        set.tables[entry % count][entry / count] =
            (uint8_t)kl_random_below(&random, 1U << output_bits);
    }
    return set;
}

/* Every kind of gate is allowed, so that every kind of move is made. */
static kl_sbox_settings settings_for(uint64_t effort)
{
    kl_sbox_settings settings = {kl_sbox_portable_costs(), 1, 1, 1, .effort = effort};
    settings.costs.area[KL_SBOX_MUXI] = 1500;
    settings.costs.area[KL_SBOX_OAI22] = 1700;
    return settings;
}

static kl_sbox_result search(const kl_sbox_set *set, const kl_sbox_settings *settings)
{
    kl_error error;
    kl_sbox_result result;
    REQUIRE_OK(kl_sbox_search(set, settings, &result, &error), error);
    REQUIRE_OK(kl_sbox_circuit_check(&result.circuit, set, &error), error);
    return result;
}

TEST(the_index_finds_what_a_plain_scan_does)
{
    kl_random random = kl_random_start(1, 0);
    for (size_t blocks = 1; blocks <= KL_SBOX_MAX_ROW_BLOCKS; blocks *= 2) {
        kl_sbox_index index = kl_sbox_index_start(blocks, 2);
        kl_bits rows[KL_SBOX_MAX_ROW_BLOCKS];
        kl_random_fill(&random, (uint8_t *)rows, sizeof rows);
        /* Every third signal covers the rows. The others miss one, which few samples will meet. */
        for (uint32_t signal = 0; signal < 512; signal++) {
            kl_bits table[KL_SBOX_MAX_ROW_BLOCKS];
            for (size_t block = 0; block < blocks; block++) {
                table[block] = rows[block] | kl_random_next(&random);
            }
            while (signal % 3 && !kl_bits_meet(rows, table, UINT64_MAX, blocks)) {
                kl_bits_clear(table, kl_random_below(&random, 256 * (uint32_t)blocks));
            }
            kl_sbox_index_set(&index, signal, table);
        }
        kl_bits allowed[2] = {~(kl_bits){1}, ~(kl_bits){0}};
        uint16_t found[512];
        assert_int_equal(kl_sbox_index_find(&index, allowed, rows, UINT64_MAX, found), 170);
        for (uint32_t place = 0; place < 170; place++) {
            assert_int_equal(found[place], 3 * place + 3);
        }
        kl_sbox_index_free(&index);
    }
}

TEST(sets_of_every_size_come_out_right)
{
    static const uint32_t sizes[][3] = {{1, 1, 1}, {8, 1, 8}, {1, 2, 8}, {3, 3, 2}, {1, 5, 5},
                                        {5, 4, 3}, {1, 8, 1}, {2, 8, 2}, {3, 8, 1}, {7, 8, 1}};
    const kl_sbox_settings settings = settings_for(8);
    for (size_t index = 0; index < KL_COUNT(sizes); index++) {
        const kl_sbox_set set = random_set(sizes[index][0], sizes[index][1], sizes[index][2]);
        kl_sbox_result result = search(&set, &settings);
        kl_sbox_result_free(&result);
    }
}

TEST(constants_and_wires_cost_nothing)
{
    /* The outputs are 1, x0, 0 and x0 again. */
    const kl_sbox_set set = {1, 2, 4, {{1, 11, 1, 11}}};
    const kl_sbox_settings settings = settings_for(1);
    kl_sbox_result result = search(&set, &settings);
    assert_true(kl_sbox_circuit_area(&result.circuit, &settings.costs) == 0);
    kl_sbox_result_free(&result);
}

TEST(parity_becomes_xors)
{
    kl_sbox_set set = {1, 6, 1, {{0}}};
    for (uint32_t x = 0; x < 64; x++) {
        set.tables[0][x] = (uint8_t)__builtin_parity(x);
    }
    kl_sbox_settings settings = settings_for(20);
    settings.costs.area[KL_SBOX_XOR2] = settings.costs.area[KL_SBOX_XNOR2] = 1500;
    kl_sbox_result result = search(&set, &settings);
    assert_int_equal(result.circuit.gates.count, 5);
    kl_sbox_result_free(&result);
}

TEST(the_result_depends_on_the_seed_and_not_on_the_threads)
{
    const kl_sbox_set set = random_set(1, 6, 4);
    kl_text texts[3] = {{0}};
    for (uint32_t index = 0; index < 3; index++) {
        kl_sbox_settings settings = settings_for(15);
        settings.runs = 2;
        settings.jobs = index == 1 ? 3 : 1;
        settings.seed = index == 2 ? 2 : 1;
        kl_sbox_result result = search(&set, &settings);
        kl_sbox_circuit_print(&result.circuit, NULL, &texts[index]);
        kl_sbox_result_free(&result);
    }
    assert_string_equal(texts[0].bytes, texts[1].bytes);
    assert_string_not_equal(texts[0].bytes, texts[2].bytes);
    for (uint32_t index = 0; index < 3; index++) {
        kl_text_free(&texts[index]);
    }
}

TEST(the_depth_limit_is_met_or_reported)
{
    kl_sbox_settings settings = settings_for(40);
    settings.costs.speed = 0;
    kl_sbox_result result = search(&present, &settings);
    assert_true(kl_sbox_circuit_depth(&result.circuit) > 4);
    kl_sbox_result_free(&result);

    settings.costs.depth_limit = 4;
    result = search(&present, &settings);
    assert_true(kl_sbox_circuit_depth(&result.circuit) <= 4);
    kl_sbox_result_free(&result);

    kl_error error;
    settings.costs.depth_limit = 1;
    assert_false(kl_sbox_search(&present, &settings, &result, &error));
    assert_error(&error, KL_CHECK_FAILED, "found no circuit of depth 1");
    kl_sbox_result_free(&result);
}

TEST(speed_buys_a_shorter_path)
{
    const kl_sbox_set set = random_set(1, 6, 6);
    kl_sbox_settings settings = settings_for(30);
    settings.costs.speed = 0;
    kl_sbox_result small = search(&set, &settings);
    settings.costs.speed = 1;
    kl_sbox_result fast = search(&set, &settings);
    assert_true(kl_sbox_circuit_delay(&fast.circuit) < 0.7 * kl_sbox_circuit_delay(&small.circuit));
    kl_sbox_result_free(&small);
    kl_sbox_result_free(&fast);
}

TEST(forbidden_gates_stay_out)
{
    kl_sbox_settings settings = settings_for(10);
    for (uint32_t kind = KL_SBOX_NOR2; kind < KL_SBOX_GATE_KINDS; kind++) {
        settings.costs.area[kind] = KL_SBOX_FORBIDDEN;
    }
    kl_sbox_result result = search(&present, &settings);
    for (size_t index = 0; index < result.circuit.gates.count; index++) {
        assert_in_range(result.circuit.gates.items[index].kind, KL_SBOX_INV, KL_SBOX_NAND2);
    }
    kl_sbox_result_free(&result);
}

TEST(a_wrong_start_that_wins_is_caught)
{
    kl_error error;
    kl_sbox_result result;
    const kl_sbox_start wires = {"wires", {4, 0, 4, .outputs = {0, 1, 2, 3}}};
    kl_sbox_settings settings = settings_for(1);
    settings.given_starts = &wires;
    settings.given_start_count = 1;
    assert_false(kl_sbox_search(&present, &settings, &result, &error));
    assert_error(&error, KL_CHECK_FAILED, "the circuit gives 0x00 for input 0x00");
    kl_sbox_result_free(&result);
}

TEST(the_quick_circuit_is_right_and_small)
{
    kl_error error;
    const kl_sbox_costs costs = kl_sbox_portable_costs();
    const kl_sbox_set set = random_set(1, 8, 8);
    kl_sbox_circuit circuit = kl_sbox_quick_circuit(&set);
    REQUIRE_OK(kl_sbox_circuit_check(&circuit, &set, &error), error);
    assert_true(kl_sbox_circuit_area(&circuit, &costs) < 480);
    kl_sbox_circuit_free(&circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_what_a_plain_scan_does),
        cmocka_unit_test(sets_of_every_size_come_out_right),
        cmocka_unit_test(constants_and_wires_cost_nothing),
        cmocka_unit_test(parity_becomes_xors),
        cmocka_unit_test(the_result_depends_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(the_depth_limit_is_met_or_reported),
        cmocka_unit_test(speed_buys_a_shorter_path),
        cmocka_unit_test(forbidden_gates_stay_out),
        cmocka_unit_test(a_wrong_start_that_wins_is_caught),
        cmocka_unit_test(the_quick_circuit_is_right_and_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
