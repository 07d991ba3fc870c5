# Unicorn and simavr are under the GPL, so only these programs link them. Each is optional.
function(runner name library)
    add_executable(keylathe-${name} serve.c region.c ${ARGN})
    target_link_libraries(keylathe-${name} PRIVATE keylathe_mcu ${library})
    set_target_properties(keylathe-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    add_dependencies(keylathe-runners keylathe-${name})
endfunction()

add_custom_target(keylathe-runners)
add_dependencies(keylathe keylathe-runners)

pkg_check_modules(UNICORN IMPORTED_TARGET GLOBAL unicorn>=2)
if(UNICORN_FOUND)
    runner(unicorn PkgConfig::UNICORN unicorn.c)
endif()

pkg_check_modules(SIMAVR IMPORTED_TARGET simavr)
if(SIMAVR_FOUND)
    runner(simavr PkgConfig::SIMAVR simavr.c avr_effects.c avr_taint.c)
endif()
