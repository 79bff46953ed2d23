find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

nebula_library(cli SOURCES cli/*.cpp
    LINKS nebula_effect_files nebula_git nebula_http nebula_process CLI11::CLI11 spdlog::spdlog)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS NEBULA_VERSION="${PROJECT_VERSION}")

foreach(tool IN ITEMS pack unpack export)
    nebula_executable(nebula-${tool} FOLDER bin SOURCES ${tool}/*.cpp LINKS nebula_cli)
endforeach()
nebula_executable(nebula-migrate FOLDER bin SOURCES migrate/*.cpp LINKS nebula_cli nebula_repair)
nebula_executable(nebula-verify FOLDER bin SOURCES verify/*.cpp LINKS nebula_cli nebula_inspect)
nebula_executable(nebula-step FOLDER bin SOURCES step/*.cpp LINKS nebula_cli nebula_inspect nebula_gpu)
nebula_executable(nebula-inspect FOLDER bin SOURCES inspect/*.cpp LINKS nebula_cli nebula_inspect)
