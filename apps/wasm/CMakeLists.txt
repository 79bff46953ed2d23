# The modules of the npm package, which apps/npm/build.mjs takes from wasm/ in the build folder.
nebula_library(calls COMPACT SOURCES *.cpp LINKS nebula_cli)

# wasm_module(FILE HOST script LINKS libraries... OPTIONS link options...) links the sources in the folder of the
# file's stem.
function(wasm_module file)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HOST" "LINKS;OPTIONS")
    cmake_path(GET file STEM name)
    cmake_path(GET file EXTENSION extension)
    set(imports "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
    set(host "${CMAKE_CURRENT_SOURCE_DIR}/${arg_HOST}")
    nebula_executable(${name} FOLDER wasm SOURCES ${name}/*.cpp LINKS nebula_calls ${arg_LINKS})
    set_target_properties(${name} PROPERTIES SUFFIX ${extension} LINK_DEPENDS "${imports};${host}")
    # An engine compiles each function when it is first called, and again, well, once it is hot. Both go faster, and
    # a hot loop gets its good code sooner, when large functions are not merged into their callers.
    target_link_options(${name} PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
    target_link_options(${name} PRIVATE --no-entry "--js-library=${imports}" "--pre-js=${host}"
        -Wno-version-check -sMODULARIZE -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB ${arg_OPTIONS})
endfunction()

# tool_module(FILE tools...) makes a module for Node.js. Its folder's run_tool.cpp lists the same tools.
function(tool_module file)
    list(TRANSFORM ARGN REPLACE ".+" "nebula_\\0_tool" OUTPUT_VARIABLE libraries)
    # The warning is of JavaScript that reads the memory through stale views. Ours makes a view for each read.
    # It is compiled at once, while the flags of apps/npm/src/cli/engine-flags.ts are set.
    wasm_module(${file} HOST node_host.js LINKS ${libraries} nebula_system_calls
        OPTIONS -sENVIRONMENT=node -sWASM_ASYNC_COMPILATION=0 -Wno-pthreads-mem-growth)
endfunction()

# An engine validates a whole module before it runs any of it. Build scripts start the converters once for each
# file, so those have a module of their own, of under half the size.
tool_module(converters.js export migrate pack unpack)
tool_module(tools.js atlas inspect optimize step verify)

# It has no threads, which would need headers that few pages have. Its code is inside the script, since no way of
# naming a second file works in every bundler.
wasm_module(pipeline.mjs HOST portable_host.js LINKS nebula_inspect nebula_repair
    OPTIONS -no-pthread -sENVIRONMENT=web -sSINGLE_FILE)
