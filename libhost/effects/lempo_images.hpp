// Lempo's form names an image by its path, so a file that is written elsewhere takes its images along.
#pragma once

#include <map>
#include <mutex>

#include "libhost/effects/open_effect.hpp"
#include "libhost/files/output_files.hpp"

namespace nebula {

// One serves a whole batch, from any thread, since two effects may give one name to different images.
class LempoImageCopier {
public:
    // Puts the images of a Lempo file beside `file`. Throws rather than replace anything, or write outside
    // that folder. Returns a warning for each other file that is named and stays behind.
    Diagnostics copy(const OpenedEffect& effect, const std::filesystem::path& file, OutputFiles& output);

private:
    void copy_one(const Asset& image, const std::filesystem::path& name, const std::filesystem::path& file,
                  const std::string& pointer, OutputFiles& output);

    std::mutex mutex_;
    std::map<std::filesystem::path, AssetRef> claimed_;
};

}  // namespace nebula
