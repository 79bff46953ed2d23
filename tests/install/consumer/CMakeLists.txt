# Someone else's project. It fetches Nebula from URL if that is given, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.22)
project(Consumer CXX)

if(URL)
    include(FetchContent)
    if("pipeline" IN_LIST COMPONENTS)
        set(NEBULA_BUILD_PIPELINE ON)
    endif()
    FetchContent_Declare(nebula GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(nebula)

    add_library(plugin_by_old_name MODULE plugin.cpp)
    target_link_libraries(plugin_by_old_name PRIVATE nebula_sim)
else()
    find_package(nebula 0.1 REQUIRED ${COMPONENTS})
endif()

add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE nebula::runtime)
target_link_options(plugin PRIVATE LINKER:--no-undefined)

if(NOT COMPONENTS STREQUAL "runtime")
    add_executable(play main.cpp)
    target_link_libraries(play PRIVATE nebula::runtime nebula::bundle)
endif()

if("pipeline" IN_LIST COMPONENTS)
    add_executable(ship ship.cpp)
    target_link_libraries(ship PRIVATE nebula::pipeline)
endif()

if("gpu" IN_LIST COMPONENTS)
    add_executable(backend backend.cpp)
    target_link_libraries(backend PRIVATE nebula::gpu)
endif()
