# The OpenSSL 3 provider, keylathe.so. It uses libcrypto and the cipher library, and no other layer.
find_package(OpenSSL 3.0 COMPONENTS Crypto)
if(NOT OpenSSL_FOUND)
    message(NOTICE "The OpenSSL provider is left out: it needs OpenSSL 3's headers (libssl-dev).")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(keylathe-provider MODULE ${sources})
target_include_directories(keylathe-provider PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(keylathe-provider PRIVATE KL_VERSION="${PROJECT_VERSION}")
target_link_libraries(keylathe-provider PRIVATE keylathe-crypto OpenSSL::Crypto)
# Its errors name their source file, which must not bring the build's folder along.
target_compile_options(keylathe-provider PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
# Export only the entry point, so that a program may link another release of the library.
target_link_options(keylathe-provider PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(keylathe-provider PROPERTIES
    PREFIX "" OUTPUT_NAME keylathe C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
