# `cpack` makes two Debian packages. The runners stand apart because they link GPL libraries.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "Keylathe <packages@keylathe.invalid>" CACHE STRING
    "The Maintainer of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian/arrange.cmake")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "toolkit for cipher cores, their leakage and their faults")
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_KEYLATHE_PACKAGE_NAME keylathe)
set(CPACK_DEBIAN_KEYLATHE_DESCRIPTION [[
Keylathe generates Verilog cores and firmware for Kalyna, AES, Keccak and other
ciphers, or takes your own. It verifies them, compares their area, latency and
energy, and tests them for leakage and faults.

This package has the command, the libraries with their headers, the OpenSSL
provider and the manual.]])
# What `keylathe doctor` calls essential: synthesis, and the default cell library.
set(CPACK_DEBIAN_KEYLATHE_PACKAGE_DEPENDS "yosys (>= 0.23), qflow-tech-osu018")
set(CPACK_DEBIAN_KEYLATHE_PACKAGE_RECOMMENDS
    "keylathe-runners (= ${PROJECT_VERSION})" opensta nextpnr-ice40 iverilog)
set(CPACK_DEBIAN_KEYLATHE_PACKAGE_SUGGESTS
    gcc-riscv64-unknown-elf gcc-arm-none-eabi gcc-avr avr-libc verilator g++ make
    graywolf qrouter magic netgen-lvs slurm-client openssl bash-completion)
list(JOIN CPACK_DEBIAN_KEYLATHE_PACKAGE_RECOMMENDS ", " CPACK_DEBIAN_KEYLATHE_PACKAGE_RECOMMENDS)
list(JOIN CPACK_DEBIAN_KEYLATHE_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_KEYLATHE_PACKAGE_SUGGESTS)
# CPack's own shlibs file comes with a warning that the provider has no SONAME.
set(control "${PROJECT_BINARY_DIR}/package-files")
set(owner "${PROJECT_VERSION_MAJOR} keylathe (>= ${PROJECT_VERSION})")
file(WRITE "${control}/shlibs" "libkeylathe ${owner}\nlibkeylathe-crypto ${owner}\n")
file(WRITE "${control}/triggers" "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_KEYLATHE_PACKAGE_CONTROL_EXTRA "${control}/shlibs" "${control}/triggers")

set(CPACK_DEBIAN_RUNNERS_PACKAGE_NAME keylathe-runners)
set(CPACK_DEBIAN_RUNNERS_DESCRIPTION [[
This package has the two programs through which Keylathe runs firmware in
simavr, for AVR, and in Unicorn, which confirms its runs of RV32 and Cortex-M.]])
set(CPACK_DEBIAN_RUNNERS_PACKAGE_DEPENDS "keylathe (= ${PROJECT_VERSION})")

include(CPack)
