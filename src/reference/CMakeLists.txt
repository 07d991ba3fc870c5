# keylathe-reference writes the man page and docs/commands.md from the commands' own tables.
add_executable(keylathe-reference main.c man_page.c markdown.c passages.c)
target_link_libraries(keylathe-reference PRIVATE keylathe_cli)
set_target_properties(keylathe-reference PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(NOTICE "The man page is left out: set CMAKE_CROSSCOMPILING_EMULATOR to write it.")
    return()
endif()

set(page "${PROJECT_BINARY_DIR}/keylathe.1")
add_custom_command(OUTPUT "${page}" COMMAND keylathe-reference man "${page}"
    DEPENDS keylathe-reference VERBATIM)
add_custom_target(keylathe-man-page ALL DEPENDS "${page}")
add_custom_target(keylathe-commands-page
    COMMAND keylathe-reference markdown "${PROJECT_SOURCE_DIR}/docs/commands.md" VERBATIM)
