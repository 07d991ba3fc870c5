# What `cmake --install` puts where. No installed file names the prefix, so the tree may be moved.
if(NOT TARGET keylathe-public-crypto)
    message(NOTICE "Keylathe installs only where there are shared ELF libraries.")
    return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME keylathe)
set(templates "${CMAKE_CURRENT_LIST_DIR}/package")
set(generated "${PROJECT_BINARY_DIR}/package-files")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/keylathe")

# Each library has its own file of targets, so that a project loads only what it can link.
function(install_library export)
    install(TARGETS keylathe-public-${export} EXPORT keylathe-${export}
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT keylathe-${export} NAMESPACE keylathe:: FILE ${export}.cmake
        DESTINATION "${package_folder}/${export}")
endfunction()

function(install_pkg_config name description private_flags)
    set(own_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
    file(RELATIVE_PATH way_to_headers "${own_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    list(JOIN private_flags " " private_flags)
    configure_file("${templates}/library.pc.in" "${generated}/${name}.pc" @ONLY)
    install(FILES "${generated}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

install_library(crypto)
install_library(crypto_static)
install_pkg_config(keylathe-crypto "Constant-time ciphers, hashes and KEMs" "-Wl,--gc-sections")
install(DIRECTORY include/keylathe TYPE INCLUDE PATTERN toolkit.h EXCLUDE)

list(JOIN toolkit_modules " " toolkit_module_names)
configure_file("${templates}/keylathe-config.cmake.in" "${generated}/keylathe-config.cmake" @ONLY)
write_basic_package_version_file("${generated}/keylathe-config-version.cmake"
    COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/keylathe-config.cmake" "${generated}/keylathe-config-version.cmake"
    DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC)

if(NOT KEYLATHE_TOOLKIT)
    return()
endif()

install_library(toolkit)
install_library(toolkit_static)
# Requires.private would make users of the shared library install those modules' headers too.
install_pkg_config(keylathe "Generates, verifies, measures and assesses cipher cores"
    "-Wl,--gc-sections;${KEYLATHE_MODULES_LDFLAGS};-lm;-ldl;-pthread")
install(FILES include/keylathe/toolkit.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/keylathe")

install(TARGETS keylathe)
foreach(runner IN ITEMS keylathe-unicorn keylathe-simavr)
    if(TARGET ${runner})
        install(TARGETS ${runner} COMPONENT runners)
    endif()
endforeach()

# The default has the place that OpenSSL's own folder has under its prefix, so the two meet in /usr.
if(TARGET keylathe-provider)
    find_package(PkgConfig REQUIRED)
    pkg_get_variable(openssl_prefix libcrypto prefix)
    pkg_get_variable(openssl_modules libcrypto modulesdir)
    set(provider_folder "${CMAKE_INSTALL_LIBDIR}/ossl-modules")
    if(openssl_prefix AND openssl_modules MATCHES "^${openssl_prefix}/(.+)")
        set(provider_folder "${CMAKE_MATCH_1}")
    endif()
    set(KEYLATHE_PROVIDER_DIR "${provider_folder}" CACHE STRING
        "Where the OpenSSL provider is installed: absolute, or under the prefix")
    install(TARGETS keylathe-provider DESTINATION "${KEYLATHE_PROVIDER_DIR}")
endif()

if(TARGET keylathe-man-page)
    install(FILES "${PROJECT_BINARY_DIR}/keylathe.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
install(FILES src/cli/completion/keylathe.bash RENAME keylathe
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES src/cli/completion/keylathe.zsh RENAME _keylathe
    DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC REGEX "/examples/[^/]+/build$" EXCLUDE)
