# CPack runs this on the installed trees, to give them what Debian's policy asks beyond a prefix.

function(add_notices package share)
    file(MAKE_DIRECTORY "${share}/doc/${package}" "${share}/lintian/overrides")
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${package}.copyright"
        "${share}/doc/${package}/copyright" COPYONLY NO_SOURCE_PERMISSIONS)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${package}.lintian-overrides"
        "${share}/lintian/overrides/${package}" COPYONLY NO_SOURCE_PERMISSIONS)
endfunction()

set(share "${CPACK_TEMPORARY_DIRECTORY}/keylathe/usr/share")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
if(EXISTS "${share}/man/man1/keylathe.1")
    execute_process(COMMAND gzip -9n "${share}/man/man1/keylathe.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
# The README links to it.
file(CREATE_LINK ../../common-licenses/Apache-2.0 "${share}/doc/keylathe/LICENSE" SYMBOLIC)
add_notices(keylathe "${share}")

set(runners "${CPACK_TEMPORARY_DIRECTORY}/runners/usr")
if(EXISTS "${runners}")
    file(MAKE_DIRECTORY "${runners}/share/man/man1")
    file(GLOB programs RELATIVE "${runners}/bin" "${runners}/bin/*")
    foreach(program IN LISTS programs)
        file(CREATE_LINK keylathe.1.gz "${runners}/share/man/man1/${program}.1.gz" SYMBOLIC)
    endforeach()
    add_notices(keylathe-runners "${runners}/share")
endif()

# Whatever the umask was.
execute_process(COMMAND chmod -R go+rX,go-w "${CPACK_TEMPORARY_DIRECTORY}"
    COMMAND_ERROR_IS_FATAL ANY)
