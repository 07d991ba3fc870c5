#include "cli/import/summary.h"

#include <stdio.h>

#include "base/wrap.h"

static void print_signals(const json_t *signals, const char *direction)
{
    for (size_t i = 0; i < json_array_size(signals); i++) {
        const json_t *signal = json_array_get(signals, i);
        const json_t *ports = json_object_get(signal, "ports");
        printf("  %-10s %-4s", kl_json_string(signal, "role"), direction);
        for (size_t share = 0; share < json_array_size(ports); share++) {
            printf(" %s", json_string_value(json_array_get(ports, share)));
        }
        printf("%s\n", ports ? "" : " over the bus");
    }
}

static void print_bus(const json_t *bus)
{
    json_t *ports = json_object_get(bus, "ports");
    printf("  %-15s %s\n", "bus", kl_json_string(bus, "protocol"));
    for (void *at = json_object_iter(ports); at; at = json_object_iter_next(ports, at)) {
        printf("    %-13s %s\n", json_object_iter_key(at),
               json_string_value(json_object_iter_value(at)));
    }
}

void kl_print_import_summary(const char *path, const json_t *draft, const json_t *doubts)
{
    const json_t *reset = json_object_get(draft, "reset");
    printf("Wrote %s, with these guesses from the names:\n", path);
    static const char *const keys[] = {"algorithm", "direction", "clock"};
    for (size_t i = 0; i < KL_COUNT(keys); i++) {
        if (json_object_get(draft, keys[i])) {
            printf("  %-15s %s\n", keys[i], kl_json_string(draft, keys[i]));
        }
    }
    if (reset) {
        printf("  %-15s %s, active %s\n", "reset", kl_json_string(reset, "port"),
               kl_json_number(reset, "active") > 0 ? "high" : "low");
    }
    print_signals(json_object_get(draft, "inputs"), "in");
    print_signals(json_object_get(draft, "outputs"), "out");
    if (json_object_get(draft, "buses")) {
        print_bus(json_array_get(json_object_get(draft, "buses"), 0));
    }
    kl_text text = {0};
    kl_text_add(&text, json_array_size(doubts) > 0 ? "\nTo decide or confirm:\n" : "");
    for (size_t i = 0; i < json_array_size(doubts); i++) {
        kl_text_add_wrapped(&text, "- ", "  ", json_string_value(json_array_get(doubts, i)));
    }
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
}
