/* Shard files: the header, and the payloads of `fault` and `cpa`. The input lacks the checksum,
 * which is added here. */
#include <stdlib.h>

#include "assess/cpa/ledger.h"
#include "assess/fault/outcome_codes.h"
#include "rig/rig.h"

static const kl_work_range faults = {3, 10};

static void take_codes(void *context, uint64_t first, const uint8_t *codes, size_t count)
{
    FUZZ_REQUIRE(first >= faults.first && first + count <= faults.end);
    for (size_t i = 0; i < count; i++) {
        FUZZ_REQUIRE(codes[i] <= KL_CRASHED);
    }
    *(uint64_t *)context += count;
}

static void read_payload(kl_shard_reader *shard, char command)
{
    kl_error error = {0};
    if (command == 'f') {
        uint64_t count = 0;
        const bool ok =
            kl_outcome_codes_read(shard, faults, KL_CRASHED, take_codes, &count, &error);
        FUZZ_REQUIRE(!fuzz_accepted(ok, &error) || count == faults.end - faults.first);
    } else if (command == 'c') {
        kl_cpa_ledger *ledger = kl_cpa_ledger_new(1, 2);
        fuzz_accepted(kl_cpa_ledger_read(ledger, shard, &error), &error);
        kl_cpa_ledger_free(ledger);
    } else {
        json_t *value = kl_shard_get_json(shard, &error);
        fuzz_accepted(value != NULL, &error);
        json_decref(value);
    }
}

static void check_header(const kl_shard_header *header)
{
    FUZZ_REQUIRE(header->place.number >= 1 && header->place.number <= header->place.count);
    kl_error error = {0};
    json_t *written = kl_shard_header_to_json(header);
    kl_shard_header again;
    kl_text differences = {0};
    FUZZ_REQUIRE(kl_shard_header_from_json(written, &again, &error));
    FUZZ_REQUIRE(!kl_shard_headers_differ(header, &again, &differences));
    kl_text_free(&differences);
    json_decref(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kl_text file = {0};
    kl_text_append(&file, data, size);
    kl_text_printf(&file, KL_SHARD_TRAILER "%s\n", kl_digest_of(data, size).hex);
    kl_error error = {0};
    kl_shard_reader *shard =
        kl_shard_reader_open(fuzz_file("part.shard", file.bytes, file.length), &error);
    if (fuzz_accepted(shard != NULL, &error)) {
        check_header(kl_shard_reader_header(shard));
        read_payload(shard, kl_shard_reader_header(shard)->command[0]);
    }
    kl_shard_reader_close(shard);
    kl_text_free(&file);
    return 0;
}
