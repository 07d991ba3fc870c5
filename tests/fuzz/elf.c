/* Firmware as ELF files. libelf and libdw do the parsing, and this checks what we make of it. */
#include "mcu/image.h"
#include "rig/rig.h"

static void check_section(const kl_image *image, const kl_section *section)
{
    FUZZ_REQUIRE(section->size > 0 && section->address + section->size > section->address);
    fuzz_touch_string(section->name);
    fuzz_touch(section->bytes, section->size);
    const kl_code_place place = kl_image_place(image, section->address + section->size / 2);
    FUZZ_REQUIRE(place.offset <= place.address);
    kl_error error = {0};
    const kl_symbol *symbol = kl_image_symbol(image, place.function, &error);
    FUZZ_REQUIRE(fuzz_accepted(symbol != NULL, &error) == (*place.function != '\0'));
    fuzz_touch_string(place.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file("firmware.elf", data, size);
    kl_error error = {0};
    const kl_cpu *cpu = kl_image_guess_cpu(path, &error);
    kl_image *image = cpu ? kl_image_read(path, cpu, &error) : NULL;
    if (fuzz_accepted(image != NULL, &error)) {
        size_t count = 0;
        const kl_section *sections = kl_image_sections(image, &count);
        FUZZ_REQUIRE(kl_image_size(image).code_bytes > 0);
        for (size_t i = 0; i < count; i++) {
            check_section(image, &sections[i]);
        }
    }
    kl_image_free(image);
    return 0;
}
