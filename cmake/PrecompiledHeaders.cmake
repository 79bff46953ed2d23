# Parsing headers is over half of clang's work, so most presets that use clang parse the commonest once.

# Has `target` use the headers that are precompiled in `holder`, which the first call makes. Clang takes them only
# where the optimisation level and the kind of code are the same, so a target with its own level names its own holder.
function(nebula_share_precompiled_headers target holder)
    if(NOT EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition)
    endif()
    if(NOT TARGET ${holder})
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
        add_library(${holder} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
        target_compile_features(${holder} PRIVATE cxx_std_20)
        target_compile_options(${holder} PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
        target_compile_definitions(${holder} PRIVATE $<$<BOOL:${NEBULA_SANITIZE}>:_GLIBCXX_ASSERTIONS>)
        target_include_directories(${holder} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
        target_link_libraries(${holder} PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
        # Every file sees these, so none is a layer's own: its names could clash with another layer's.
        target_precompile_headers(${holder} PRIVATE
            <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <variant>
            <vector> <fmt/format.h> <nlohmann/json.hpp>
            <libnebula/core/errors.hpp> <nebula/bake.hpp> <nebula/buffers.hpp> <nebula/config.hpp> <nebula/modules.hpp>)
    endif()
    target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()
