# Generates a core and tests it for leakage, through an installed Keylathe.
cmake_minimum_required(VERSION 3.16)
project(tvla_api LANGUAGES C)

find_package(keylathe 0.1 REQUIRED)

add_executable(tvla_api main.c)
target_link_libraries(tvla_api PRIVATE keylathe::toolkit)
