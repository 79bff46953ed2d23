# The Vitest files of apps/web/tests/, each as a test of its own. scripts/test installs what they need.
option(NEBULA_WEB_TESTS "Test the npm packages in apps/web" OFF)
if(NOT NEBULA_WEB_TESTS)
    return()
endif()

find_program(NPM_PROGRAM npm REQUIRED)
set(web "${PROJECT_SOURCE_DIR}/apps/web")

# Packing builds each dist/, which is what the tests import.
add_test(NAME web/pack COMMAND "${NPM_PROGRAM}" pack --workspaces --dry-run WORKING_DIRECTORY "${web}")
set_tests_properties(web/pack PROPERTIES FIXTURES_SETUP web-packages)

file(GLOB web_tests CONFIGURE_DEPENDS RELATIVE "${web}/tests" "${web}/tests/*.test.mjs")
foreach(file IN LISTS web_tests)
    add_test(NAME web/${file} COMMAND "${web}/node_modules/.bin/vitest" run tests/${file} WORKING_DIRECTORY "${web}")
    set_tests_properties(web/${file} PROPERTIES
        FIXTURES_REQUIRED web-packages ENVIRONMENT "NEBULA_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
