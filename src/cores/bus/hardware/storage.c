#include "cores/bus/hardware/storage.h"

#include "rtl/bundle.h"
#include "rtl/control.h"
#include "rtl/registers.h"

/* A bit for each byte of the value. */
static kl_sig written_bytes(kl_sig words, kl_sig byte_enables, uint32_t bytes)
{
    return kl_name("written_bytes", kl_resize(kl_spread(words, byte_enables), bytes));
}

/* A masked value's word first passes a gate and a register. Otherwise the multiplexers of one share
 * would see the other's words go by. */
static kl_module *share_module(const kl_peripheral *peripheral, const char *name, uint32_t bytes,
                               bool captures)
{
    kl_module *module =
        kl_module_new(peripheral->rtl,
                      kl_rtl_format(peripheral->rtl, "%s_%s_register", peripheral->prefix, name));
    kl_module_describe(module, "Holds the %s, or one share of it.", name);
    const uint32_t word_count = kl_words_for(bytes);
    const kl_sig write = kl_input(module, "write", 1);
    kl_sig words = kl_gate(write, kl_input(module, "word_select", word_count));
    kl_sig byte_enables = kl_input(module, "byte_enables", KL_BUS_WORD_BYTES);
    kl_sig word = kl_input(module, "word", KL_BUS_WORD_BITS);
    if (peripheral->map.shares > 1) {
        kl_module_isolate(module);
        words = kl_delayed("words", words);
        byte_enables = kl_registered("byte_enables", byte_enables);
        word = kl_registered("word", kl_gate(write, word));
    }
    const kl_sig written =
        kl_name("written", kl_byte_mask(written_bytes(words, byte_enables, bytes)));
    const kl_sig value = kl_register(module, "value", 8 * bytes);
    kl_sig next = kl_or(kl_and(written, kl_resize(kl_repeat(word, word_count), 8 * bytes)),
                        kl_unless(kl_and(kl_not(written), value), kl_input(module, "renew", 1)));
    if (captures) {
        const kl_sig capture = kl_input(module, "capture", 1);
        next = kl_mux(capture, kl_input(module, "result", 8 * bytes), next);
    }
    kl_next(value, kl_unless(next, kl_input(module, "erase", 1)), (kl_sig){0});
    kl_output(module, "value", value);
    return module;
}

kl_stored_value kl_add_storage(kl_register_file *file, kl_register_id id,
                               const kl_storage_control *control)
{
    const kl_peripheral *peripheral = file->peripheral;
    const char *name = id == KL_REG_KEY ? "key" : id == KL_REG_IV ? "iv" : "data";
    const uint32_t shares = kl_register_shares(&peripheral->map, id);
    const uint32_t bytes = peripheral->map.bytes[id];
    kl_sig writes[KL_MAX_SHARES];
    for (uint32_t share = 0; share < shares; share++) {
        writes[share] = kl_take_write(file, id, share, control->writable);
    }
    kl_stored_value stored = {.written = kl_any(writes, shares)};
    const kl_bundle *common =
        kl_bundle_add(NULL, "word_select", kl_slice(file->word_select, 0, kl_words_for(bytes)));
    common = kl_bundle_add(common, "byte_enables", file->access.byte_enables);
    common = kl_bundle_add(common, "word", file->access.word);
    common =
        kl_bundle_add(common, "erase", kl_or(control->erase, kl_not(kl_reset_n(file->module))));
    common = kl_bundle_add(common, "renew",
                           control->is_stale.module ? kl_and(control->is_stale, stored.written)
                                                    : file->low);
    kl_module *module = share_module(peripheral, name, bytes, control->results != NULL);
    for (uint32_t share = 0; share < shares; share++) {
        const kl_bundle *inputs = kl_bundle_add(common, "write", writes[share]);
        if (control->results) {
            inputs = kl_bundle_add(inputs, "capture", control->capture);
            inputs = kl_bundle_add(inputs, "result", control->results[share]);
        }
        const char *instance =
            shares > 1 ? kl_rtl_format(peripheral->rtl, "%s%u", name, share) : name;
        stored.shares[share] =
            kl_bundle_get(kl_bundle_call(instance, module, inputs, NULL), "value");
    }
    return stored;
}

/* Whoever could overwrite a key in part could guess the rest byte by byte. So a loaded key is
 * replaced whole or not at all. */
kl_stored_key kl_add_key(kl_register_file *file, const kl_key_control *control)
{
    if (!kl_has_flag(file->peripheral, KL_FLAG_LOAD_KEY)) {
        return (kl_stored_key){.loads = file->low, .is_loaded = file->high};
    }
    kl_stored_key key = {
        .value.written = file->low,
        .loads = kl_take_command(file, kl_flag_mask(KL_FLAG_LOAD_KEY), control->writable),
        .is_loaded = kl_low_bit(file->module, "key_loaded"),
    };
    if (kl_has_register(file->peripheral, KL_REG_KEY)) {
        const kl_storage_control storage = {control->writable, control->erase,
                                            .is_stale = key.is_loaded};
        key.value = kl_add_storage(file, KL_REG_KEY, &storage);
    }
    kl_set_or_clear(key.is_loaded, key.loads, kl_or(key.value.written, control->forget));
    file->status[KL_FLAG_KEY_LOADED] = key.is_loaded;
    return key;
}
