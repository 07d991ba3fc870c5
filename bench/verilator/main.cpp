// Runs the blocks that `bench_simulation export` wrote through the Verilator model, checks every
// answer, and prints the best of three rates in cycles a CPU second.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <vector>

#include "Vregistered_core.h"

// Each value is least significant byte first.
struct test_block {
    uint8_t key[16];
    uint8_t input[16];
    uint8_t answer[16];
};

static void tick(Vregistered_core &core)
{
    core.clk = 0;
    core.eval();
    core.clk = 1;
    core.eval();
}

// Each block starts in the cycle in which the one before it is done.
static bool run(Vregistered_core &core, const std::vector<test_block> &blocks, uint32_t cycles)
{
    core.start = 0;
    core.rst_n = 0;
    tick(core);
    core.rst_n = 1;
    for (size_t index = 0; index <= blocks.size(); index++) {
        const test_block &next = blocks[index % blocks.size()];
        std::memcpy(core.key.data(), next.key, sizeof next.key);
        std::memcpy(core.block.data(), next.input, sizeof next.input);
        core.start = 1;
        tick(core);
        core.start = 0;
        if (index > 0 && (!core.done || std::memcmp(core.result.data(), blocks[index - 1].answer,
                                                    sizeof next.answer) != 0)) {
            return false;
        }
        for (uint32_t cycle = 1; cycle < cycles && index < blocks.size(); cycle++) {
            tick(core);
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    std::FILE *file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
    uint32_t cycles = 0;
    if (!file || std::fread(&cycles, sizeof cycles, 1, file) != 1) {
        std::fputs("usage: verilated blocks.bin\n", stderr);
        return 2;
    }
    std::vector<test_block> blocks;
    for (test_block block; std::fread(&block, sizeof block, 1, file) == 1;) {
        blocks.push_back(block);
    }
    std::fclose(file);

    Vregistered_core core;
    double best = 0;
    for (int trial = 0; trial < 3; trial++) {
        const std::clock_t start = std::clock();
        if (!run(core, blocks, cycles)) {
            std::fputs("Verilator gave a wrong answer\n", stderr);
            return 1;
        }
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        best = std::max(best, static_cast<double>(blocks.size()) * cycles / seconds);
    }
    std::printf("%.0f\n", best);
    return 0;
}
