# Uses Keylathe's cipher library: an installed one, or with KEYLATHE_REPOSITORY, its sources.
cmake_minimum_required(VERSION 3.21)
project(crypto_library LANGUAGES C)

set(KEYLATHE_REPOSITORY "" CACHE STRING "A git URL to fetch Keylathe from")
set(KEYLATHE_REVISION main CACHE STRING "The commit, tag or branch to fetch")

if(KEYLATHE_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(keylathe
        GIT_REPOSITORY "${KEYLATHE_REPOSITORY}" GIT_TAG "${KEYLATHE_REVISION}")
    FetchContent_MakeAvailable(keylathe)
else()
    find_package(keylathe 0.1 REQUIRED COMPONENTS crypto crypto_static)
endif()

add_executable(encrypt_block main.c)
target_link_libraries(encrypt_block PRIVATE keylathe::crypto)

add_executable(encrypt_block_static main.c)
target_link_libraries(encrypt_block_static PRIVATE keylathe::crypto_static)
