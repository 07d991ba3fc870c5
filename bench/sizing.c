/* sizing DESIGN [LIBERTY...]: what timing and each sizing pass cost and give on one design. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "flow/library_choice.h"
#include "flow/synthesis.h"
#include "netlist/area.h"
#include "netlist/passes.h"
#include "netlist/timing.h"

typedef enum {
    STEP_AREA = KL_EFFORT_AREA,
    STEP_BALANCED = KL_EFFORT_BALANCED,
    STEP_SPEED = KL_EFFORT_SPEED,
    STEP_FASTEST,
    STEP_COUNT
} step;

static const char *const step_names[] = {"area", "balanced", "speed", "fastest period"};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double peak_mib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static bool print_row(const kl_netlist *mapped, kl_net clock_net, step chosen, kl_error *error)
{
    kl_netlist *netlist = kl_netlist_copy(mapped);
    const double start = cpu_seconds();
    const bool ok = chosen == STEP_FASTEST
                        ? kl_netlist_meet_period(netlist, clock_net, 0, error)
                        : kl_netlist_buffer_and_size(netlist, clock_net, (kl_effort)chosen, error);
    const double sized = cpu_seconds();
    kl_timing *timing = ok ? kl_timing_analyse(netlist, clock_net, error) : NULL;
    const double timed = cpu_seconds();
    if (timing) {
        kl_area area = kl_netlist_area(netlist);
        printf("| %s | %u | %.2f | %.3f | %.2f | %.3f | %.0f |\n", step_names[chosen], area.cells,
               area.area_kge, timing->delay_ns, sized - start, timed - sized, peak_mib());
        fflush(stdout);
        kl_area_free(&area);
    }
    kl_timing_free(timing);
    kl_netlist_free(netlist);
    return timing != NULL;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: bench_sizing DESIGN [LIBERTY...]\n", stderr);
        return KL_BAD_INPUT;
    }
    kl_error error = {0};
    const kl_library_choice choice = {(const char *const *)argv + 2, (size_t)argc - 2, NULL};
    const kl_synthesis_settings settings = {.threads = 1};
    kl_design *design = kl_design_read(argv[1], &error);
    kl_library *library = design ? kl_library_open(&choice, &error) : NULL;
    kl_netlist *mapped = library ? kl_synthesise(design, library, &settings, &error) : NULL;
    bool ok = mapped != NULL;
    puts("| Pass | Cells | kGE | Delay, ns | Pass CPU, s | Timing CPU, s | Peak so far, MiB |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (step chosen = STEP_AREA; ok && chosen < STEP_COUNT; chosen++) {
        ok = print_row(mapped, kl_clock_net(design, mapped), chosen, &error);
    }
    if (!ok) {
        fprintf(stderr, "bench_sizing: %s\n", error.message);
    }
    kl_netlist_free(mapped);
    kl_library_free(library);
    kl_design_free(design);
    return ok ? KL_OK : (int)error.status;
}
