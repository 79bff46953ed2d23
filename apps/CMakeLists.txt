find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

nebula_library(cli
    SOURCES cli/batch.cpp cli/command_line.cpp cli/console.cpp cli/depfile.cpp cli/flag_spellings.cpp
            cli/formats.cpp cli/plan.cpp cli/report.cpp
    LINKS nebula_effect_files nebula_http nebula_process CLI11::CLI11 spdlog::spdlog)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS NEBULA_VERSION="${PROJECT_VERSION}")

foreach(tool IN ITEMS pack unpack export)
    nebula_executable(nebula-${tool} FOLDER bin SOURCES ${tool}/main.cpp LINKS nebula_cli)
endforeach()
nebula_executable(nebula-migrate FOLDER bin SOURCES migrate/main.cpp LINKS nebula_cli nebula_repair)
nebula_executable(nebula-verify FOLDER bin SOURCES verify/golden_folder.cpp verify/main.cpp LINKS nebula_cli nebula_check)
nebula_executable(nebula-step FOLDER bin
    SOURCES step/backend.cpp step/baked.cpp step/main.cpp step/options.cpp step/run.cpp step/summary.cpp
    LINKS nebula_cli nebula_inspect nebula_gpu)
nebula_executable(nebula-inspect FOLDER bin
    SOURCES inspect/diff.cpp inspect/gallery.cpp inspect/inspection.cpp inspect/listing.cpp inspect/main.cpp
    LINKS nebula_cli nebula_inspect)
