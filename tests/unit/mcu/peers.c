/* The interpreter against Unicorn and QEMU on random programs, and in lockstep against itself. */
#include <string.h>

#include "base/file.h"
#include "base/process.h"
#include "mcu/interpreter/core.h"
#include "mcu/replay.h"
#include "support/mcu_rig.h"
#include "support/random_firmware.h"
#include "support/unit.h"

enum {
    DATA_SIZE = 4 + RANDOM_DATA_SIZE
};

/* KEYLATHE_SEED tries other programs. */
static random_firmware make_firmware(const char *cpu, bool branches)
{
    const char *seed = getenv("KEYLATHE_SEED");
    kl_error error;
    random_firmware firmware = {
        .cpu = kl_cpu_named(cpu, &error),
        .branches = branches,
        .random = kl_random_start(seed ? strtoull(seed, NULL, 10) : 1, branches),
    };
    write_random_firmware(&firmware);
    return firmware;
}

static kl_mcu_plan random_plan(void)
{
    kl_mcu_plan plan = two_buffer_plan(RANDOM_DATA_SIZE);
    plan.buffers[0].size = 4;
    return plan;
}

static kl_mcu_call *random_calls(kl_random *random, size_t count)
{
    kl_mcu_call *calls = kl_alloc(count, sizeof *calls);
    uint8_t *data = kl_alloc(count, DATA_SIZE);
    fill_with_awkward_words(random, data, count * DATA_SIZE);
    for (size_t i = 0; i < count; i++) {
        calls[i].data = data + i * DATA_SIZE;
    }
    return calls;
}

static void free_calls(kl_mcu_call *calls)
{
    free(calls[0].data);
    free(calls);
}

static uint64_t compare_with_unicorn(const char *cpu)
{
    enum {
        CALLS = 8
    };
    random_firmware firmware = make_firmware(cpu, true);
    const kl_mcu_plan plan = random_plan();
    mcu_rig rig = open_rig(cpu, assemble_firmware(cpu, firmware.text.bytes), &plan);
    kl_mcu_call *calls = random_calls(&firmware.random, CALLS);
    kl_error error;
    REQUIRE_OK(kl_mcu_run_confirmed(rig.mcu, calls, CALLS, &error), error);
    free_calls(calls);
    close_rig(&rig);
    kl_text_free(&firmware.text);
    return firmware.kinds_used;
}

/* A Linux program around f, which reads the data from a file and writes it to its output. */
static void add_linux_start(kl_text *text, const char *input_path)
{
    kl_text_printf(text,
                   ".global _start\n_start: la a0, slot; la a1, data; call f\n"
                   "li a0, 1; la a1, data; li a2, %d; li a7, 64; ecall\n"
                   "li a0, 0; li a7, 93; ecall\n"
                   ".data; .balign 4; slot: .word 0; data: .incbin \"%s\"\n",
                   RANDOM_DATA_SIZE, input_path);
}

static uint64_t compare_with_qemu(const char *cpu)
{
    random_firmware firmware = make_firmware(cpu, true);
    kl_mcu_call *call = random_calls(&firmware.random, 1);
    kl_error error;
    const char *input_path = scratch_path("input");
    REQUIRE_OK(kl_write_file(input_path, call->data + 4, RANDOM_DATA_SIZE, &error), error);
    add_linux_start(&firmware.text, input_path);
    const char *elf = assemble_firmware(cpu, firmware.text.bytes);
    const kl_process qemu = {.arguments = (const char *[]){"qemu-riscv32", elf, NULL},
                             .log_path = scratch_path("output")};
    int exit_code = 0;
    kl_text expected = {0};
    REQUIRE_OK(kl_process_run(&qemu, &exit_code, &error), error);
    REQUIRE_OK(kl_read_file(qemu.log_path, &expected, &error), error);
    assert_int_equal(expected.length, RANDOM_DATA_SIZE);

    kl_mcu_plan plan = random_plan();
    plan.buffers[1].symbol = "data";
    mcu_rig rig = open_rig(cpu, elf, &plan);
    REQUIRE_OK(kl_mcu_run(rig.mcu, call, 1, &error), error);
    assert_memory_equal(call->data + 4, expected.bytes, RANDOM_DATA_SIZE);
    close_rig(&rig);
    free_calls(call);
    kl_text_free(&expected);
    kl_text_free(&firmware.text);
    return firmware.kinds_used;
}

TEST(every_operation_agrees_with_a_peer)
{
    const uint64_t used = compare_with_unicorn("cortex-m3") | compare_with_unicorn("cortex-m4") |
                          compare_with_unicorn("rv32im") | compare_with_qemu("rv32i-zbb");
    for (uint32_t kind = KL_OP_ADD; kind <= KL_OP_SUM_DIFFERENCES; kind++) {
        const bool is_tested_otherwise = kind == KL_OP_SNEIK_P || kind == KL_OP_SNEIK_Q ||
                                         kind == KL_OP_READ_STATUS || kind == KL_OP_WRITE_STATUS;
        if (!is_tested_otherwise && !(used >> kind & 1)) {
            fail_msg("no program used operation %u", kind);
        }
    }
}

TEST(thumb_control_agrees_with_unicorn)
{
    mcu_rig rig = assemble_rig(
        "cortex-m4",
        "push {r4, lr}; ldr r2, [r1]; and r2, #1; movs r4, #0\n"
        "tbb [pc, r2]; 1: .byte (2f - 1b) / 2, (3f - 1b) / 2; 2: adds r4, #1\n"
        "3: tbh [pc, r2, lsl #1]; 1: .hword (2f - 1b) / 2, (3f - 1b) / 2; 2: adds r4, #2\n"
        "3: bl g; adr r3, g; orr r3, #1; blx r3; adr.w r3, 4f; mov pc, r3; nop\n"
        "4: ldr r3, 5f; ldrd r2, r12, 5f; ldrsh r1, 5f; add r3, pc; eor r4, r3; b.w 6f\n"
        ".balign 4; 5: .word 0x1234F678, 0x9ABCDEF0\n"
        ".balign 4; g: push {lr}; add r4, r4, r4, lsl #3; ldr pc, [sp], #4\n"
        "6: cmp r4, #0; ite ne; strne r4, [r0]; ldreq r4, [r0]; pop {r4, pc}");
    uint8_t data[2][32] = {{0}, {[16] = 1}};
    kl_mcu_call calls[2] = {{.data = data[0]}, {.data = data[1]}};
    kl_error error;
    REQUIRE_OK(kl_mcu_run_confirmed(rig.mcu, calls, 2, &error), error);
    assert_int_equal(calls[0].result.instructions, calls[1].result.instructions + 2);
    close_rig(&rig);
}

TEST(interrupt_masks_agree_with_unicorn)
{
    mcu_rig rig = assemble_rig("cortex-m3", "mrs r0, primask; cpsid i; mrs r1, primask\n"
                                            "msr primask, r0; mrs r2, primask; cpsid i\n"
                                            "movs r3, #0x50; msr basepri, r3; mrs r0, basepri\n"
                                            "add r0, r1; bx lr");
    uint8_t data[32] = {0};
    kl_mcu_call calls[2] = {{.data = data}, {.data = data}};
    kl_error error;
    REQUIRE_OK(kl_mcu_run_confirmed(rig.mcu, calls, 2, &error), error);
    assert_int_equal(calls[1].result.returned, 0x51);
    close_rig(&rig);
}

/* We decode the file's bytes, and Unicorn the memory's. */
TEST(a_disagreement_is_caught)
{
    mcu_rig rig = assemble_rig("cortex-m3", "b.w g; .section .ram, \"awx\"; .balign 4\n"
                                            "g: adr r2, 1f; movs r3, #7; strb r3, [r2]; isb\n"
                                            ".balign 4; 1: movs r0, #1; bx lr");
    uint8_t data[32] = {0};
    kl_error error;
    assert_false(kl_mcu_run_confirmed(rig.mcu, &(kl_mcu_call){.data = data}, 1, &error));
    assert_error(&error, KL_CHECK_FAILED, "r0 ended as 0x7, not 0x1");
    close_rig(&rig);
}

static void compare_lane(kl_mcu *mcu, const kl_leak_settings *settings, const uint8_t *before,
                         const kl_mcu_call *lane, const int16_t *lane_samples)
{
    const size_t size = kl_leak_sample_count(settings) * sizeof(int16_t);
    int16_t *samples = kl_alloc(size, 1);
    kl_mcu_call call = {.data = kl_duplicate(before, DATA_SIZE, 1)};
    kl_error error;
    REQUIRE_OK(kl_mcu_trace(mcu, settings, &call, 1, samples, &error), error);
    assert_true(memcmp(call.data, lane->data, DATA_SIZE) == 0);
    assert_true(memcmp(samples, lane_samples, size) == 0);
    assert_int_equal(call.result.cycles, lane->result.cycles);

    kl_step_log log = {0};
    memcpy(call.data, before, DATA_SIZE);
    REQUIRE_OK(kl_mcu_record(mcu, &call, &log, &error), error);
    kl_replay_samples(&log, settings, samples);
    assert_true(memcmp(samples, lane_samples, size) == 0);
    free(log.steps.items);
    free(call.data);
    free(samples);
}

static void compare_lockstep(const char *cpu, kl_leak_settings settings)
{
    random_firmware firmware = make_firmware(cpu, false);
    const kl_mcu_plan plan = random_plan();
    mcu_rig rig = open_rig(cpu, assemble_firmware(cpu, firmware.text.bytes), &plan);
    kl_mcu_call *calls = random_calls(&firmware.random, KL_MANY_LANES);
    uint8_t *before = kl_duplicate(calls[0].data, KL_MANY_LANES, DATA_SIZE);
    const size_t row_size = kl_leak_sample_count(&settings);
    int16_t *samples = kl_alloc(KL_MANY_LANES * row_size, sizeof *samples);
    kl_mcu_core *core = kl_mcu_core_new(rig.program, KL_MANY_LANES);
    assert_true(
        kl_mcu_core_run(core, calls, &(kl_observers){.leakage = &settings, .samples = samples}));
    for (size_t lane = 0; lane < KL_MANY_LANES; lane += 5) {
        compare_lane(rig.mcu, &settings, before + lane * DATA_SIZE, &calls[lane],
                     samples + lane * row_size);
    }
    kl_mcu_core_free(core);
    free(samples);
    free(before);
    free_calls(calls);
    close_rig(&rig);
    kl_text_free(&firmware.text);
}

TEST(lockstep_gives_what_single_calls_and_their_records_give)
{
    compare_lockstep("cortex-m4", (kl_leak_settings){KL_LEAK_ALL, true, 0, 120000});
    compare_lockstep("cortex-m3", (kl_leak_settings){KL_LEAK_ALL, false, 77, 50001});
    compare_lockstep("rv32i-zbb", (kl_leak_settings){KL_LEAK_BUS | KL_LEAK_WEIGHT, true, 3, 60000});
    compare_lockstep("rv32im", (kl_leak_settings){KL_LEAK_OPERANDS, false, 0, 60000});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_agrees_with_a_peer),
        cmocka_unit_test(thumb_control_agrees_with_unicorn),
        cmocka_unit_test(interrupt_masks_agree_with_unicorn),
        cmocka_unit_test(a_disagreement_is_caught),
        cmocka_unit_test(lockstep_gives_what_single_calls_and_their_records_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
