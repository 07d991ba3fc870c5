# The libraries that other projects link.

# Each source is compiled once, for the command and for both kinds of library. Only what
# include/keylathe declares is visible, and a linker can drop whatever a program does not use.
function(keylathe_library_flags target)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections
        "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endfunction()
