# The libraries that other projects link.

# False on a microcontroller, for one. There the libraries are plain archives.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(has_shared_libraries FALSE)
endif()

# Each source is compiled once, for the command and for both kinds of library. Only what
# include/keylathe declares is visible, and a linker can drop whatever a program does not use.
function(keylathe_library_flags target)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ${has_shared_libraries} C_VISIBILITY_PRESET hidden)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections
        "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
    # objcopy cannot hide a symbol in an object that holds the compiler's own code.
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    if(CMAKE_C_FLAGS MATCHES "-flto")
        target_compile_options(${target} PRIVATE -fno-lto)
    endif()
endfunction()

# The major version is the SONAME's. It must also rise when a public constant such as kl_block_aes
# changes its size, since programs hold copies of those.
function(keylathe_shared_library target symbols objects)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
    file(CONFIGURE OUTPUT "${script}" CONTENT "{ global: ${symbols}; local: *; };\n")
    add_library(${target} SHARED ${objects})
    target_link_options(${target} PRIVATE "LINKER:--gc-sections" "LINKER:--version-script=${script}")
    if(NOT KEYLATHE_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
        target_link_options(${target} PRIVATE "LINKER:--no-undefined")
    endif()
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS "${script}")
endfunction()

# For Clang, CMake names LLD even where Clang runs GNU ld, which can drop nothing from an object
# that LLD has joined.
function(keylathe_find_linker result)
    set(linker "${CMAKE_LINKER}")
    if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND NOT CMAKE_CROSSCOMPILING)
        execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-prog-name=ld
            OUTPUT_VARIABLE linker OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set(${result} "${linker}" PARENT_SCOPE)
endfunction()

# An archive's members can reach each other only by global symbols. So they are linked into one
# object first, whose inner symbols can then be local. --unique keeps its sections apart.
function(keylathe_static_library target symbols objects)
    set(whole "${CMAKE_CURRENT_BINARY_DIR}/${target}-$<CONFIG>.o")
    set(list "${CMAKE_CURRENT_BINARY_DIR}/${target}-$<CONFIG>.objects")
    file(GENERATE OUTPUT "${list}" CONTENT "\"$<JOIN:${objects},\"\n\">\"\n")
    keylathe_find_linker(linker)
    add_custom_command(OUTPUT "${whole}"
        COMMAND "${linker}" -r --unique -o "${whole}" "@${list}"
        COMMAND "${CMAKE_OBJCOPY}" --localize-hidden --wildcard "--keep-global-symbol=${symbols}"
            "${whole}"
        DEPENDS ${objects} "${list}"
        VERBATIM)
    add_library(${target} STATIC "${whole}")
    target_link_options(${target} INTERFACE "LINKER:--gc-sections")
endfunction()

# keylathe_public_library(NAME FILE name SYMBOLS pattern PARTS target... [NEEDS library...])
# makes keylathe::NAME, which is shared, and keylathe::NAME_static from the objects of the parts.
function(keylathe_public_library name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "FILE;SYMBOLS" "PARTS;NEEDS")
    if(NOT has_shared_libraries)
        add_library(keylathe::${name} ALIAS ${library_PARTS})
        add_library(keylathe::${name}_static ALIAS ${library_PARTS})
        return()
    endif()
    list(TRANSFORM library_PARTS REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
    keylathe_shared_library(keylathe-public-${name} "${library_SYMBOLS}" "${objects}")
    keylathe_static_library(keylathe-public-${name}_static "${library_SYMBOLS}" "${objects}")
    foreach(export IN ITEMS ${name} ${name}_static)
        set(target keylathe-public-${export})
        add_library(keylathe::${export} ALIAS ${target})
        add_dependencies(${target} ${library_PARTS})
        target_link_libraries(${target} PRIVATE ${library_NEEDS})
        target_include_directories(${target} INTERFACE
            "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME ${library_FILE} EXPORT_NAME ${export} LINKER_LANGUAGE C
            LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
            ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    endforeach()
endfunction()
