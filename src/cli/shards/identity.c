#include "cli/shards/identity.h"

#include "base/file.h"
#include "cli/shards/trace_files.h"
#include "netlist/digest.h"

static bool identify_file(const char *name, const char *path, json_t *run, kl_error *error)
{
    kl_text content = {0};
    const bool ok = kl_read_file(path, &content, error);
    const kl_digest digest = kl_digest_of(kl_text_string(&content), content.length);
    json_object_set_new(run, name, json_string(digest.hex));
    kl_text_free(&content);
    return ok;
}

static bool identify_gates(const kl_subject *gates, const char *spef, json_t *run, kl_error *error)
{
    const kl_digest netlist = kl_netlist_digest(gates->netlist);
    json_object_set_new(run, "library", json_string(gates->library->digest.hex));
    json_object_set_new(run, "netlist", json_string(netlist.hex));
    return identify_file("design.json", gates->design->path, run, error) &&
           (!spef || identify_file("spef", spef, run, error));
}

bool kl_identify_assessed(const kl_assessed *assessed, json_t *run, kl_error *error)
{
    if (assessed->files) {
        return kl_identify_trace_files(assessed->files, run, error);
    }
    if (assessed->gates) {
        return identify_gates(assessed->gates, assessed->spef, run, error);
    }
    const kl_target *target = &assessed->firmware->target;
    return identify_file("design.json", target->design->path, run, error) &&
           identify_file("elf", target->firmware->elf, run, error);
}
