find_package(doctest REQUIRED)
find_program(PYTHON_PROGRAM python3 REQUIRED)
find_program(NODE_PROGRAM node REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*.cpp)
nebula_executable(unit-tests UNOPTIMISED FOLDER tests SOURCES ${unit_sources}
    LINKS nebula_cli nebula_inspect doctest::doctest)
target_compile_definitions(unit-tests PRIVATE
    $<$<BOOL:${NEBULA_SANITIZE}>:NEBULA_SANITIZE>
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS NEBULA_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures")

# Each folder of unit/ is a test of its own. It fails when it holds no case, which doctest calls a success.
file(GLOB unit_entries CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*)
foreach(entry IN LISTS unit_entries)
    if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${entry}")
        add_test(NAME ${entry} COMMAND unit-tests --source-file=*tests/${entry}/* --no-colors)
        set_tests_properties(${entry} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    elseif(entry MATCHES "_test\\.cpp$")
        message(FATAL_ERROR "No test would run tests/${entry}. Move it into a folder of tests/unit/.")
    endif()
endforeach()

nebula_executable(gpu-tests UNOPTIMISED FOLDER tests SOURCES gpu/library_test.cpp unit/main.cpp unit/support.cpp
    LINKS nebula_gpu doctest::doctest)
target_compile_definitions(gpu-tests PRIVATE "$<TARGET_PROPERTY:unit-tests,COMPILE_DEFINITIONS>")
add_test(NAME gpu/host COMMAND gpu-tests --test-suite-exclude=adapter --no-colors)
add_test(NAME gpu/adapter COMMAND gpu-tests --test-suite=adapter --no-colors)
set_tests_properties(gpu/host gpu/adapter PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
# Drivers keep memory until the process ends.
set_tests_properties(gpu/adapter PROPERTIES
    ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 SKIP_REGULAR_EXPRESSION "Skipped for want of an adapter")

find_library(VULKAN_LOADER libvulkan.so.1)
add_library(vulkan_spy MODULE gpu/vulkan_spy.cpp)
target_compile_features(vulkan_spy PRIVATE cxx_std_20)
target_compile_definitions(vulkan_spy PRIVATE REAL_VULKAN="${VULKAN_LOADER}")
set_target_properties(vulkan_spy PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY spy)

# The example in docs/reference/modules.md, as it stands there.
set(modules_page "${PROJECT_SOURCE_DIR}/docs/reference/modules.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${modules_page}")
file(READ "${modules_page}" page)
string(REGEX MATCH "```cpp\n(#include[^`]*)```" example "${page}")
file(CONFIGURE OUTPUT own_module.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
nebula_executable(own-module FOLDER tests SOURCES "${CMAKE_CURRENT_BINARY_DIR}/own_module.cpp" LINKS nebula::runtime)
add_test(NAME docs/own-module COMMAND own-module)
set_tests_properties(docs/own-module PROPERTIES PASS_REGULAR_EXPRESSION "^rain: 3 particles, the first at y = 40\n$")

# Programs written against earlier releases, with only what the public targets give.
foreach(release IN ITEMS 4ca3209)
    nebula_executable(compat-${release} UNOPTIMISED FOLDER tests SOURCES compat/${release}/program.cpp
        LINKS nebula::runtime nebula::bundle)
    add_test(NAME compat/${release}/program
        COMMAND compat-${release} "${CMAKE_CURRENT_SOURCE_DIR}/compat/${release}/stored")
endforeach()

# Every example in docs/guides/cpp.md, as one program.
set(library_page "${PROJECT_SOURCE_DIR}/docs/guides/cpp.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${library_page}")
file(READ "${library_page}" page)
set(examples "")
while(page MATCHES "```cpp\n([^`]*)```(.*)")
    string(APPEND examples "${CMAKE_MATCH_1}")
    set(page "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT library_guide.cpp CONTENT "${examples}" @ONLY)
nebula_executable(library-guide FOLDER tests SOURCES "${CMAKE_CURRENT_BINARY_DIR}/library_guide.cpp"
    LINKS nebula::pipeline nebula::gpu)
add_test(NAME docs/library-guide
    COMMAND sh -c [["$0" < "$1"]] $<TARGET_FILE:library-guide> "${PROJECT_SOURCE_DIR}/fixtures/effects/explosion.json")

nebula_executable(decode FOLDER tests SOURCES parity/decode.cpp LINKS nebula_tool_codecs)

# For scripts/bench.
nebula_executable(frame-cost FOLDER tests SOURCES bench/frame_cost.cpp LINKS nebula::runtime)
nebula_executable(floors FOLDER tests SOURCES bench/floors.cpp LINKS OpenSSL::Crypto PkgConfig::libdeflate)

add_library(write_fault MODULE cli/write_fault.cpp)
target_compile_features(write_fault PRIVATE cxx_std_20)

add_library(last_bit MODULE cli/last_bit.cpp)
target_compile_features(last_bit PRIVATE cxx_std_20)
target_link_libraries(last_bit PRIVATE ${CMAKE_DL_LIBS})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(widths 256 512)
    set(instruction_sets avx avx512f)
    foreach(width instructions IN ZIP_LISTS widths instruction_sets)
        add_library(last_bit_${width} OBJECT cli/last_bit.cpp)
        target_compile_features(last_bit_${width} PRIVATE cxx_std_20)
        target_compile_options(last_bit_${width} PRIVATE -fPIC -m${instructions} -DWIDTH=${width})
        target_link_libraries(last_bit PRIVATE last_bit_${width})
    endforeach()
endif()

nebula_executable(fuzz FOLDER tests SOURCES fuzz/effects.cpp fuzz/media.cpp fuzz/stored.cpp fuzz/targets.cpp fuzz/text.cpp
    LINKS nebula_effect_files nebula_http nebula_optimize)
if(NEBULA_FUZZ)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_sources(fuzz PRIVATE fuzz/replay.cpp)
    file(GLOB fuzz_targets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/cases" fuzz/cases/*)
    foreach(target IN LISTS fuzz_targets)
        add_test(NAME fuzz/${target} COMMAND fuzz "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/cases/${target}")
        set_tests_properties(fuzz/${target} PROPERTIES ENVIRONMENT NEBULA_FUZZ_TARGET=${target})
    endforeach()
endif()

# Every object of libnebula, with every library that it names, used or not.
get_directory_property(runtime_folders DIRECTORY "${PROJECT_SOURCE_DIR}/libnebula" SUBDIRECTORIES)
foreach(folder IN LISTS runtime_folders)
    get_directory_property(libraries DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    list(APPEND runtime_parts ${libraries})
endforeach()
nebula_executable(whole-runtime FOLDER tests SOURCES project/whole_runtime.cpp
    LINKS -Wl,--no-as-needed,--whole-archive ${runtime_parts} nebula_migrations
          -Wl,--no-whole-archive)

if(NEBULA_TEST_INSTALL AND NEBULA_INSTALL)
    set(install_tests install/test_*.py)
endif()

# Each file is a test of its own, so that they run side by side.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    cli/test_*.py compat/test_*.py project/test_*.py parity/*.test.mjs ${install_tests})
foreach(script IN LISTS scripts)
    if(script MATCHES "py$")
        cmake_path(GET script PARENT_PATH folder)
        cmake_path(GET script FILENAME file)
        set(command "${PYTHON_PROGRAM}" -B -m unittest discover -v -s ${folder} -p ${file})
    else()
        set(command "${NODE_PROGRAM}" --test ${script})
    endif()
    add_test(NAME ${script} COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    # Before Python 3.12, unittest calls a file with no test a success.
    set_tests_properties(${script} PROPERTIES
        ENVIRONMENT "NEBULA_BUILD=${PROJECT_BINARY_DIR}" FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()
if(NEBULA_SANITIZE)
    set_property(TEST cli/test_golden_edits.py APPEND PROPERTY ENVIRONMENT NEBULA_EDIT_EVERY=100)
endif()
include(web/WebTests.cmake)
