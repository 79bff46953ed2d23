# The tests of the npm package, which scripts/test has installed from its tarball.
find_program(PYTHON_PROGRAM python3 REQUIRED)
set(tests "${PROJECT_SOURCE_DIR}/tests")
set(package "${PROJECT_SOURCE_DIR}/apps/npm")
set(native "${PROJECT_SOURCE_DIR}/build")

# The suite of the native tools, and then what only this build needs.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${tests}" "${tests}/cli/test_*.py" "${tests}/compat/test_*.py" test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET script FILENAME file)
    add_test(NAME ${script} COMMAND "${PYTHON_PROGRAM}" -B -m unittest discover -v -s ${folder} -p ${file}
        WORKING_DIRECTORY "${tests}")
    set_tests_properties(${script} PROPERTIES FAIL_REGULAR_EXPRESSION "Ran 0 tests" ENVIRONMENT
        "NEBULA_BUILD=${PROJECT_BINARY_DIR};NEBULA_NATIVE_BUILD=${native};PYTHONPATH=${tests}/cli")
    # With this set, Node.js parses every certificate before it runs a line, and these tests start it thousands of times.
    set_tests_properties(${script} PROPERTIES ENVIRONMENT_MODIFICATION NODE_EXTRA_CA_CERTS=unset:)
endforeach()

# Each edit starts a process, and the native run tries them all.
set_property(TEST cli/test_golden_edits.py APPEND PROPERTY ENVIRONMENT NEBULA_EDIT_EVERY=100)

# The functions and the plugins. The tools that these tests run are the native ones.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${package}" "${package}/tests/*.test.mjs")
foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME file)
    add_test(NAME npm/${file} COMMAND "${package}/node_modules/.bin/vitest" run ${script} WORKING_DIRECTORY "${package}")
    set_tests_properties(npm/${file} PROPERTIES ENVIRONMENT "NEBULA_BUILD=${native}")
endforeach()
