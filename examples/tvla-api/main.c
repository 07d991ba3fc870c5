/* Generates a small AES core into ./aes_core, and tests it for leakage with 2,000 traces.
 * Arguments are further options of the core, such as mask=hpc. */
#include <stdio.h>

#include <keylathe/toolkit.h>

static const char folder[] = "aes_core";

static bool generate(const char *const *options)
{
    kl_toolkit_result *result = kl_toolkit_generate("aes", folder, options);
    const bool written = kl_toolkit_status_of(result) == KL_TOOLKIT_PASSED;
    if (!written) {
        fprintf(stderr, "no core: %s\n", kl_toolkit_reason(result));
    }
    kl_toolkit_free(result);
    return written;
}

/* Returns whether there is a verdict. A leak is a verdict too. */
static bool test_for_leakage(void)
{
    const char *const words[] = {"-n", "2000", "--no-locating", NULL};
    kl_toolkit_result *result = kl_toolkit_tvla(folder, words);
    bool leaks = true;
    double max_t = 0;
    double threshold = 0;
    const bool judged = kl_toolkit_boolean(result, "leaks", &leaks) &&
                        kl_toolkit_number(result, "max_t", &max_t) &&
                        kl_toolkit_number(result, "threshold", &threshold);
    fputs(kl_toolkit_messages(result), stderr);
    if (judged) {
        printf("%s: largest |t| %.1f, threshold %.1f\n", leaks ? "leaks" : "no leak found", max_t,
               threshold);
    } else {
        fprintf(stderr, "no verdict: %s\n", kl_toolkit_reason(result));
    }
    kl_toolkit_free(result);
    return judged;
}

int main(int argc, char **argv)
{
    const char *const *options = argc > 1 ? (const char *const *)argv + 1 : NULL;
    return generate(options) && test_for_leakage() ? 0 : 1;
}
