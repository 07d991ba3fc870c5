# NAME.c is the libFuzzer program and the test fuzz_NAME. docs/fuzzing.md describes them.
file(GLOB rig_sources CONFIGURE_DEPENDS rig/*.c)
add_library(fuzz_rig STATIC EXCLUDE_FROM_ALL ${rig_sources})
target_include_directories(fuzz_rig PUBLIC .)
target_link_libraries(fuzz_rig PUBLIC keylathe_base)

if(NOT KEYLATHE_FUZZ)
    # Never built. It gives clang-tidy their flags.
    file(GLOB targets CONFIGURE_DEPENDS *.c)
    add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${targets})
    target_link_libraries(fuzz_sources PRIVATE fuzz_rig keylathe_crypto)
    return()
endif()
if(NOT KEYLATHE_SANITIZE OR NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "KEYLATHE_FUZZ needs clang and KEYLATHE_SANITIZE")
endif()

# Only parsers report their coverage, since that would slow the tests of everything else.
set(parsers
    algorithms/hash/sum_*.c algorithms/key_file.c assess/cpa/ledger.c assess/cpa/stored_scores.c
    assess/fault/outcome_codes.c base/bounded_file.c base/hex.c design/*.c design/firmware/*.c
    explore/budget.c explore/choices.c explore/sweep.c logic/numbers/*.c logic/sbox/file.c
    logic/xor/field_polynomial.c logic/xor/matrix_file.c mcu/elf_file.c mcu/image.c
    mcu/source_lines.c netlist/choices.c netlist/liberty/*.c netlist/library*.c netlist/spef*.c
    shard/header.c shard/reader.c traces/element.c traces/names.c traces/range.c traces/read/*.c
    traces/table.c traces/text/*.c)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/src/")
file(GLOB parser_sources CONFIGURE_DEPENDS ${parsers})
set(coverage -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth)
set_property(SOURCE ${parser_sources} DIRECTORY "${PROJECT_SOURCE_DIR}/src" APPEND
    PROPERTY COMPILE_OPTIONS ${coverage})

# Compared values would bring addresses into the mutations.
set(repeatable -seed=1 -use_cmp=0 -use_memmem=0)

# The seeds are seeds/NAME/* and the project's files that SEEDS matches. RUNS is for the test.
function(fuzz_target name)
    cmake_parse_arguments(PARSE_ARGV 1 target "" "RUNS" "LINK;SEEDS")
    add_executable(fuzz_${name} ${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_rig ${target_LINK})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

    list(TRANSFORM target_SEEDS PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${target_SEEDS})
    list(JOIN seeds "," seeds)
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds" "${seeds}")
    set(flags -seed_inputs=@${name}.seeds -close_fd_mask=2)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/dictionaries/${name}")
        list(APPEND flags "-dict=${CMAKE_CURRENT_SOURCE_DIR}/dictionaries/${name}")
    endif()
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${flags} ${repeatable} -runs=${target_RUNS})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()

pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
fuzz_target(chipwhisperer RUNS 1000 LINK keylathe_traces)
fuzz_target(csv RUNS 1000 LINK keylathe_traces)
fuzz_target(design RUNS 1000 LINK keylathe_design)
fuzz_target(elf RUNS 1000 LINK keylathe_mcu)
fuzz_target(keys RUNS 1000 LINK keylathe_algorithms)
fuzz_target(liberty RUNS 1000 LINK keylathe_netlist SEEDS tests/data/*.lib tests/data/*/*.lib)
fuzz_target(matrix RUNS 1000 LINK keylathe_logic SEEDS examples/*-mix*.txt examples/*-sboxes.txt)
fuzz_target(npy RUNS 1000 LINK keylathe_traces PkgConfig::LIBZIP)
fuzz_target(shard RUNS 1000 LINK keylathe_assess)
fuzz_target(spef RUNS 1000 LINK keylathe_netlist)
fuzz_target(sweep RUNS 1000 LINK keylathe_explore)
fuzz_target(trs RUNS 1000 LINK keylathe_traces)

# The rig must find a planted fault: a .trs reader that lets a number overrun its buffer.
set(trs_reader "${PROJECT_SOURCE_DIR}/src/traces/read/trs.c")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${trs_reader}")
file(READ "${trs_reader}" source)
string(REPLACE "size > sizeof bytes" "size > sizeof bytes + 1" source "${source}")
file(CONFIGURE OUTPUT planted_reader.c CONTENT "@source@" @ONLY)
add_executable(fuzz_planted trs.c "${CMAKE_CURRENT_BINARY_DIR}/planted_reader.c")
target_link_libraries(fuzz_planted PRIVATE fuzz_rig keylathe_traces)
target_compile_options(fuzz_planted PRIVATE ${coverage})
target_link_options(fuzz_planted PRIVATE -fsanitize=fuzzer)
add_test(NAME fuzz_planted COMMAND fuzz_planted -seed_inputs=@trs.seeds ${repeatable} -runs=200000)
set_tests_properties(fuzz_planted PROPERTIES LABELS fuzz
    PASS_REGULAR_EXPRESSION "AddressSanitizer: stack-buffer-overflow"
    ENVIRONMENT "ASAN_OPTIONS=symbolize=0;TMPDIR=${CMAKE_CURRENT_BINARY_DIR}")
