// A C++ program that links both libraries, and has its own function with one of their inner names.
// It verifies the firmware in the folder that it is given.
#include <cstdio>

#include <keylathe/crypto.h>
#include <keylathe/toolkit.h>

extern "C" const char *kl_alloc()
{
    return "mine";
}

int main(int argc, char **argv)
{
    const char *const words[] = {"-n", "1", nullptr};
    kl_toolkit_result *result = kl_toolkit_verify(argv[argc - 1], words);
    const bool passed = kl_toolkit_status_of(result) == KL_TOOLKIT_PASSED;
    std::printf("%s %s %s\n", kl_alloc(), kl_crypto_path_name(KL_CRYPTO_PATH_PORTABLE),
                passed ? "passed" : kl_toolkit_reason(result));
    kl_toolkit_free(result);
    return 0;
}
