set(NEBULA_WGPU_PREFIX "${PROJECT_SOURCE_DIR}/build-wgpu" CACHE PATH "Where scripts/add-gpu puts wgpu-native")
set(wgpu "${NEBULA_WGPU_PREFIX}/lib/libwgpu_native.so")

nebula_library(gpu EXCEPT no_device.cpp wgpu/*.cpp LINKS nebula_runtime nebula_process)

if(EMSCRIPTEN OR NOT EXISTS "${wgpu}")
    target_sources(nebula_gpu PRIVATE no_device.cpp)
    return()
endif()

# Only the headers: wgpu/library.cpp loads it from ../lib/nebula/ beside the program, when a run asks for it.
target_sources(nebula_gpu PRIVATE wgpu/device.cpp wgpu/library.cpp)
target_include_directories(nebula_gpu SYSTEM PRIVATE "${NEBULA_WGPU_PREFIX}/include")
set(loaded "${PROJECT_BINARY_DIR}/lib/nebula/libwgpu_native.so.27")
configure_file("${wgpu}" "${loaded}" COPYONLY)

# It is another project's binary, so neither a plain install nor the .deb carries it.
if(NEBULA_INSTALL)
    install(FILES "${loaded}" DESTINATION lib/nebula COMPONENT gpu EXCLUDE_FROM_ALL)
endif()
