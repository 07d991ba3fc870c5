#include "cli/cpa/job.h"

#include <stdlib.h>
#include <string.h>

#include "assess/cpa/selection.h"
#include "base/hex.h"
#include "base/random.h"
#include "cli/cpa/output.h"
#include "report/result.h"
#include "report/result_folder.h"

static bool read_key(kl_cpa_job *job, kl_error *error)
{
    const char *text = kl_flag_text(job->arguments, "key");
    const kl_model *algorithm = job->cipher.algorithm;
    size_t count = 0;
    if (!text) {
        return true;
    }
    if (!kl_hex_decode(text, strlen(text), job->key, sizeof job->key, &count, error)) {
        kl_error_prefix(error, "--key");
        return false;
    }
    job->request.true_key = job->key;
    return count == algorithm->key_bytes ||
           KL_FAIL(error, KL_BAD_INPUT, "--key has %zu bytes, but %s takes %u", count,
                   algorithm->name, algorithm->key_bytes);
}

bool kl_cpa_prepare(kl_cpa_job *job, const kl_model *algorithm, const char *default_models,
                    kl_error *error)
{
    const char *models = kl_flag_text(job->arguments, "model");
    return kl_cpa_cipher_init(&job->cipher, algorithm, error) && read_key(job, error) &&
           kl_cpa_select_models(&job->cipher, models ? models : default_models, job->request.models,
                                error) &&
           kl_result_folder_begin(job->analysis.output, NULL, error);
}

bool kl_cpa_prepare_simulation(kl_cpa_job *job, const kl_design *design, const char *default_models,
                               kl_error *error)
{
    if (!design->model) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s names no \"algorithm\", so there is no key to attack; tvla and probe "
                       "need none",
                       design->path);
    }
    kl_random random = kl_random_start(job->analysis.seed, 0);
    kl_random_fill(&random, job->key, sizeof job->key);
    return kl_cpa_prepare(job, design->model, default_models, error);
}

void kl_cpa_qualify_verdict(json_t *document, const char *conditions, const char *narrowing)
{
    if (*conditions || *narrowing) {
        char *verdict = kl_format("%s Simulated%s%s%s.", kl_json_string(document, "verdict"),
                                  conditions, *narrowing ? ", looking " : "", narrowing);
        json_object_set_new(document, "verdict", kl_json_text(verdict));
        free(verdict);
    }
}

bool kl_cpa_report(const kl_cpa_job *job, const kl_cpa_result *result, kl_cpa_timeline timeline,
                   const json_t *document, kl_error *error)
{
    if (job->analysis.json) {
        kl_json_print(document);
    } else {
        kl_cpa_print_summary(document);
    }
    if (!job->analysis.output) {
        return true;
    }
    kl_text plots = {0};
    kl_cpa_add_plots(&plots, result, timeline, document);
    const bool ok = kl_report_write_plotted_result(job->analysis.output, document, &plots, error);
    kl_text_free(&plots);
    return ok;
}
