#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "cli/avalanche/output.h"
#include "cli/commands.h"
#include "cli/flags/analysis.h"
#include "cli/standing.h"
#include "report/result_folder.h"

static const kl_flag avalanche_flags[] = {
    {"flip", 0, "plaintext|key", "whose bits to flip (default plaintext)"},
    {"count", 'n', "N", "how many trials, each of every bit (default 1000)"},
    {"key", 0, "HEX", "this key in every trial (default: random ones)"},
    {"plaintext", 0, "HEX", "this plaintext in every trial (default: random ones)"},
    {0},
};

typedef struct {
    uint8_t bytes[KL_MAX_KEY_BYTES];
    size_t count;
    bool given;
} fixed_value;

typedef struct {
    kl_analysis_settings analysis;
    kl_avalanche_plan plan; /* for any cipher */
    fixed_value key;
    fixed_value plaintext;
    KL_LIST(const kl_model *) models;
} request;

static bool read_fixed(const kl_arguments *arguments, const char *name, fixed_value *value,
                       kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    value->given = text != NULL;
    if (text && !kl_hex_decode(text, strlen(text), value->bytes, sizeof value->bytes, &value->count,
                               error)) {
        kl_error_prefix(error, "--%s", name);
        return false;
    }
    return true;
}

static bool read_plan(const kl_arguments *arguments, request *asked, kl_error *error)
{
    const char *flip = kl_flag_text(arguments, "flip");
    const bool flips_key = flip && strcmp(flip, "key") == 0;
    if (flip && !flips_key && strcmp(flip, "plaintext") != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "--flip is plaintext or key, not '%s'", flip);
    }
    const bool is_all_fixed = asked->key.given && asked->plaintext.given;
    asked->plan = (kl_avalanche_plan){
        .flips_key = flips_key,
        .key = asked->key.given ? asked->key.bytes : NULL,
        .plaintext = asked->plaintext.given ? asked->plaintext.bytes : NULL,
        .trials = is_all_fixed ? 1 : KL_DEFAULT_AVALANCHE_TRIALS,
        .seed = asked->analysis.seed,
        .threads = asked->analysis.jobs,
    };
    if (!kl_flag_integer(arguments, "count", 1, KL_MAX_AVALANCHE_TRIALS, &asked->plan.trials,
                         error)) {
        return false;
    }
    return !is_all_fixed || asked->plan.trials == 1 ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "with both --key and --plaintext every trial is the same; leave out -n");
}

static bool check_length(const kl_model *model, const char *name, const fixed_value *value,
                         uint32_t wanted, kl_error *error)
{
    return !value->given || value->count == wanted ||
           KL_FAIL(error, KL_BAD_INPUT, "--%s has %zu bytes, but %s takes %u", name, value->count,
                   model->name, wanted);
}

static bool refuse_name(const char *name, kl_error *error)
{
    kl_text names = {0};
    for (const kl_model *model = kl_models; model->name; model++) {
        if (model->trace) {
            kl_text_add_item(&names, model->name);
        }
    }
    kl_error_set(error, KL_BAD_INPUT, "'%s' is no block cipher; name one without a mode: %s", name,
                 kl_text_string(&names));
    kl_text_free(&names);
    return false;
}

static bool add_cipher(request *asked, const char *name, kl_error *error)
{
    const kl_model *model = kl_model_find(name, error);
    if (!model || !model->trace) {
        return refuse_name(name, error);
    }
    for (size_t i = 0; i < asked->models.count; i++) {
        if (asked->models.items[i] == model) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s is named twice", name);
        }
    }
    KL_PUSH(asked->models, model);
    return check_length(model, "key", &asked->key, model->key_bytes, error) &&
           check_length(model, "plaintext", &asked->plaintext, model->block_bytes, error);
}

static bool read_request(const kl_arguments *arguments, request *asked, kl_error *error)
{
    bool ok = kl_read_analysis_flags(arguments, &asked->analysis, error) &&
              read_fixed(arguments, "key", &asked->key, error) &&
              read_fixed(arguments, "plaintext", &asked->plaintext, error) &&
              read_plan(arguments, asked, error);
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        ok = add_cipher(asked, arguments->operands.items[i], error);
    }
    return ok && kl_result_folder_begin(asked->analysis.output, NULL, error);
}

static json_t *fixed_json(const fixed_value *value)
{
    kl_text digits = {0};
    kl_text_add_hex(&digits, value->bytes, value->count);
    json_t *text = json_string(value->given ? kl_text_string(&digits) : "random");
    kl_text_free(&digits);
    return text;
}

static json_t *start_document(const request *asked)
{
    json_t *document = kl_json_result("avalanche");
    json_object_set_new(document, "settings",
                        json_pack("{s:s, s:I, s:o, s:o, s:I, s:f}", "flip",
                                  asked->plan.flips_key ? "key" : "plaintext", "trials",
                                  (json_int_t)asked->plan.trials, "key", fixed_json(&asked->key),
                                  "plaintext", fixed_json(&asked->plaintext), "seed",
                                  (json_int_t)asked->plan.seed, "confidence",
                                  KL_AVALANCHE_CONFIDENCE));
    return document;
}

static bool study(const request *asked, kl_error *error)
{
    const size_t count = asked->models.count;
    kl_avalanche_counts *ciphers = kl_alloc(count, sizeof *ciphers);
    for (size_t i = 0; i < count; i++) {
        kl_avalanche_plan plan = asked->plan;
        plan.model = asked->models.items[i];
        kl_warn_of_cipher_standing(plan.model->name);
        kl_avalanche_count(&plan, &ciphers[i]);
    }
    json_t *document = start_document(asked);
    kl_avalanche_judge(ciphers, count, document);
    if (asked->analysis.json) {
        kl_json_print(document);
    } else {
        kl_print_avalanche(document);
    }
    const bool ok = !asked->analysis.output ||
                    kl_write_avalanche(asked->analysis.output, document, ciphers, error);
    json_decref(document);
    for (size_t i = 0; i < count; i++) {
        kl_avalanche_counts_free(&ciphers[i]);
    }
    free(ciphers);
    return ok;
}

static bool run_avalanche(const kl_arguments *arguments, kl_error *error)
{
    request asked = {0};
    const bool ok = read_request(arguments, &asked, error) && study(&asked, error);
    free(asked.models.items);
    return ok;
}

const kl_command kl_avalanche_command = {
    .name = "avalanche",
    .usage = "ALG... [--flip plaintext|key] [-n N] [--key HEX] [--plaintext HEX]",
    .summary = "measure how a flipped bit spreads through block ciphers",
    .details = "Flips each bit of the plaintext or the key, and counts the bits that change after\n"
               "each round. It gives confidence intervals, and says whether the ciphers really\n"
               "differ. -o adds the strict avalanche matrices, as heat maps and as CSV.\n",
    .example = "keylathe avalanche aes-128 aes-v1 aes-v2 -o avalanche",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {avalanche_flags, kl_analysis_flags},
    .run = run_avalanche,
};
