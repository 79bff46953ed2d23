#pragma once

#include <nebula/export.hpp>

#include <filesystem>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "apps/cli/support.hpp"

namespace nebula::cli {

// The one assets/ of all the effects of a run. Threads share it.
class SharedAssets {
public:
    explicit SharedAssets(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // Writes those that no other effect has, and commits them: another effect must be able to count on them,
    // whatever becomes of this one.
    void write(std::span<const ExportedFile> assets, OutputFiles& files);

private:
    std::filesystem::path folder_;
    std::mutex mutex_;
    std::set<std::string> written_;
};

}  // namespace nebula::cli
