#include "reference/reference.h"

const char kl_introduction[] =
    "Flags and operands may come in any order, and `--` ends the flags. A flag's value is\n"
    "the next word, or follows an equals sign. A long flag may be cut short while only one\n"
    "starts that way. `keylathe list` shows the cores, their options and the algorithms,\n"
    "and `keylathe doctor` shows which outside tools were found.\n";

const kl_definition kl_exit_statuses[] = {
    {"0", "The command did its work, and every check passed."},
    {"1", "A check did not pass: a wrong output, a leak, an escaped fault or a wrong tag."},
    {"2", "The input or the command line is wrong."},
    {"3", "An outside tool is missing or failed, or the system did."},
    {0},
};

const kl_definition kl_environment[] = {
    {"XDG_CACHE_HOME", "Holds the cache, in the folder `keylathe`. The default is `~/.cache`."},
    {"KEYLATHE_CACHE_SIZE",
     "The cache's size limit, such as `500M`. The default is `4G`, and 0 is none."},
    {"KEYLATHE_TOOL_TIMEOUT", "The seconds after which an outside tool counts as hung. The default "
                              "is 14400, and 0 is never."},
    {"PDK_ROOT", "Holds the libraries of `--pdk`."},
    {"TMPDIR", "Holds scratch folders, and the logs of tools that failed."},
    {"PATH", "Where outside tools are looked for."},
    {0},
};
