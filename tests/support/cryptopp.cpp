#include "support/cryptopp.h"

#include <cryptopp/aes.h>
#include <cryptopp/kalyna.h>

void cryptopp_kalyna_encrypt(uint8_t *output, const uint8_t *input, size_t block_bytes,
                             const uint8_t *key, size_t key_bytes)
{
    if (block_bytes == 16) {
        CryptoPP::Kalyna128::Encryption(key, key_bytes).ProcessBlock(input, output);
    } else if (block_bytes == 32) {
        CryptoPP::Kalyna256::Encryption(key, key_bytes).ProcessBlock(input, output);
    } else {
        CryptoPP::Kalyna512::Encryption(key, key_bytes).ProcessBlock(input, output);
    }
}

void cryptopp_aes_encrypt(uint8_t *output, const uint8_t *input, const uint8_t *key,
                          size_t key_bytes)
{
    CryptoPP::AES::Encryption(key, key_bytes).ProcessBlock(input, output);
}
