enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(CRYPTOPP REQUIRED IMPORTED_TARGET libcrypto++)
pkg_check_modules(BOTAN REQUIRED IMPORTED_TARGET botan-2)
pkg_check_modules(TOMCRYPT REQUIRED IMPORTED_TARGET libtomcrypt)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC KL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC keylathe_api PkgConfig::CMOCKA)

set(KEYLATHE_TEST_CACHE "${PROJECT_BINARY_DIR}/test-cache" CACHE PATH
    "The synthesis cache that the tests share, apart from the user's")
set(environment "KEYLATHE=$<TARGET_FILE:keylathe>" "XDG_CACHE_HOME=${KEYLATHE_TEST_CACHE}")

# unit/LAYER/NAME.c is the cmocka program and the test LAYER_NAME.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*/*.c)
foreach(source IN LISTS unit_tests)
    string(REGEX REPLACE "^unit/(.*)/(.*)\\.c$" "\\1_\\2" name "${source}")
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS unit ENVIRONMENT "${environment}")
endforeach()

# Every test in unit/crypto may call the peers: OpenSSL, Botan's C interface, and support/*.cpp.
file(GLOB oracle_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER oracle_sources EXCLUDE REGEX "_main\\.cpp$") # testbenches, which Verilator builds
add_library(test_oracle STATIC ${oracle_sources})
target_include_directories(test_oracle PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_oracle PUBLIC PkgConfig::CRYPTOPP PkgConfig::BOTAN PkgConfig::TOMCRYPT
    OpenSSL::Crypto keylathe_crypto)
file(GLOB crypto_tests CONFIGURE_DEPENDS unit/crypto/*.c)
foreach(source IN LISTS crypto_tests)
    cmake_path(GET source STEM name)
    target_link_libraries(crypto_${name} PRIVATE test_oracle)
endforeach()

target_link_libraries(design_bignum PRIVATE PkgConfig::GMP)
target_link_options(algorithms_destination PRIVATE "LINKER:--wrap=open")

# The provider's tests load the module into libcrypto, as any program would.
set_property(SOURCE support/evp.c PROPERTY COMPILE_DEFINITIONS KL_MODULE_DIR="${PROJECT_BINARY_DIR}")
foreach(name provider_calls provider_modes)
    target_link_libraries(${name} PRIVATE OpenSSL::Crypto)
    add_dependencies(${name} keylathe-provider)
endforeach()

add_subdirectory(crypto)
add_subdirectory(fuzz)

# Never built: cross compilers and scripts compile these. It gives clang-tidy their flags.
file(GLOB_RECURSE foreign_sources CONFIGURE_DEPENDS data/*.c "${PROJECT_SOURCE_DIR}/firmware/*.c"
    data/install/*.cpp "${PROJECT_SOURCE_DIR}/examples/main.c")
add_library(foreign_sources OBJECT EXCLUDE_FROM_ALL ${foreign_sources})
target_include_directories(foreign_sources PRIVATE ../include ../src/crypto ../firmware/aes
    ../firmware/kalyna ../firmware/keccak ../firmware/masked ../firmware/round5 ../firmware/sneik
    ../firmware/speedy ../firmware/soc)
set_source_files_properties(../firmware/round5/r5nd_on_shake.c ../firmware/round5/r5nd_sparse.c
    PROPERTIES COMPILE_DEFINITIONS "R5ND_CONFIG_H;R5ND_ON_SHAKE=1;R5ND_CONSTANT_TIME=0")
set_source_files_properties(data/reliability/kill_at_step.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

# cli/NAME.sh runs the command as a user would. Exit status 77 means skipped.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*.sh)
foreach(script IN LISTS cli_tests)
    cmake_path(GET script STEM name)
    add_test(NAME cli_${name} COMMAND bash "${script}")
    set_tests_properties(cli_${name} PROPERTIES
        LABELS cli SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endforeach()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(cli_cores_published cli_cores_new cli_manual cli_slurm cli_slurm_mishaps
    cli_synth_fpga PROPERTIES COST 100)
