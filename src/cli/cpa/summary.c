#include <ctype.h>
#include <stdio.h>

#include "assess/firmware/place.h"
#include "cli/cpa/output.h"
#include "cli/flags/trace.h"
#include "cli/trace_wording.h"

static void print_models(const json_t *models, bool knows_key)
{
    printf("%-15s %5s %6s %s Predicts\n", "Model", "Round", "Lead", knows_key ? " Right " : "");
    for (size_t i = 0; i < json_array_size(models); i++) {
        const json_t *row = json_array_get(models, i);
        printf("%-15s %5.0f %5.0f%% ", kl_json_string(row, "model"), kl_json_number(row, "round"),
               100 * kl_json_number(row, "lead"));
        if (knows_key) {
            printf("%6.0f ", kl_json_number(row, "right_bytes"));
        }
        printf(" %s\n", kl_json_string(row, "predicts"));
    }
}

static void print_byte(const json_t *row, bool knows_key)
{
    const char *unit = kl_time_key(row);
    char second_key[16];
    snprintf(second_key, sizeof second_key, "second_%s", unit);
    const json_t *second = json_object_get(row, second_key);
    char place[48];
    const int length = snprintf(place, sizeof place, "%.0f", kl_json_number(row, unit));
    if (second) {
        snprintf(place + length, sizeof place - (size_t)length, " x %.0f",
                 json_number_value(second));
    }
    printf("%5.0f %4.0f %5s %7.3f %6.3f %11s ", kl_json_number(row, "round"),
           kl_json_number(row, "byte"), kl_json_string(row, "guess"),
           kl_json_number(row, "correlation"), kl_json_number(row, "runner_up"), place);
    if (json_is_real(json_object_get(row, "snr"))) {
        printf("%9.3g ", kl_json_number(row, "snr"));
    }
    if (knows_key) {
        printf("%4.0f ", kl_json_number(row, "rank"));
    }
    kl_text code = {0};
    if (json_object_get(row, "address")) {
        kl_text_add(&code, ", ");
        kl_add_code_place_text(&code, row);
    }
    printf(" %s%s\n", kl_json_string(row, "model"), kl_text_string(&code));
    kl_text_free(&code);
}

static void print_bytes(const json_t *bytes, bool knows_key)
{
    const json_t *first = json_array_get(bytes, 0);
    char heading[16];
    snprintf(heading, sizeof heading, "%s", kl_time_key(first));
    heading[0] = (char)toupper(heading[0]);
    printf("Round Byte Guess %7s %6s %11s %s%s Model\n", "r", "Next", heading,
           json_is_real(json_object_get(first, "snr")) ? "      SNR " : "",
           knows_key ? "Rank " : "");
    for (size_t i = 0; i < json_array_size(bytes); i++) {
        print_byte(json_array_get(bytes, i), knows_key);
    }
}

static void print_profile(const json_t *profile)
{
    const json_t *cycles = json_object_get(profile, "cycle_range");
    if (cycles) {
        printf("Profile: %.0f traces under random keys, of cycles %.0f to %.0f at %.0f samples a "
               "cycle\n",
               kl_json_number(profile, "traces"), json_number_value(json_array_get(cycles, 0)),
               json_number_value(json_array_get(cycles, 1)),
               kl_json_number(profile, "samples_per_cycle"));
    }
}

void kl_cpa_print_summary(const json_t *document)
{
    const bool knows_key = json_is_integer(json_object_get(document, "right_bytes"));
    const json_t *source = json_object_get(document, "source");
    if (source) {
        kl_print_trace_notes(source);
    } else {
        printf("Power model: %s\n", kl_json_string(document, "power_model"));
        print_profile(json_object_get(document, "profile"));
    }
    putchar('\n');
    print_models(json_object_get(document, "models"), knows_key);
    putchar('\n');
    print_bytes(json_object_get(document, "key_bytes"), knows_key);
    printf("\n%s %s: %s\n%s\n",
           json_is_true(json_object_get(document, "recovered")) ? "The" : "Best guess at the",
           kl_json_string(document, "key_kind"), kl_json_string(document, "key"),
           kl_json_string(document, "verdict"));
}
