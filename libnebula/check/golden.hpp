// A golden is a record of how an effect moves and looks: NAME.golden.json, and a picture for each step beside
// it.
#pragma once

#include <filesystem>

#include "libhost/files/output_files.hpp"
#include "libnebula/bake/timeline.hpp"

namespace nebula {

inline constexpr std::string_view kGoldenSuffix = ".golden.json";

struct GoldenOptions {
    std::filesystem::path file;
    std::filesystem::path failures;  // the folder where a mismatch leaves its pictures
    bool updates = false;
    int tolerance = 2;  // in levels out of 255, for each channel of each pixel
};

void record_golden(const Subject& subject, const GoldenOptions& options, OutputFiles& files);

// Runs with the recorded settings. Returns the first step that differs, if one does.
Diagnostics compare_golden(const Subject& subject, const GoldenOptions& options, OutputFiles& files);

// The golden itself, and its pictures if it exists.
std::vector<std::filesystem::path> files_of_golden(const std::filesystem::path& golden, const Limits& limits);

}  // namespace nebula
