// What came of one effect, in words and as JSON.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <nebula/optimize.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

struct Outcome {
    OptimizeInput input;
    Optimized result{};
    std::string path{};  // of the source, once its output is written
    std::string proof{};
    std::filesystem::path proof_file{};  // empty when the output is a stream
};

// "96.3 KB -> 4.1 KB (95% smaller)". A texture that several effects have counts once.
std::string describe_saving(std::span<const Outcome* const> outcomes);

// "image/webp, 128x128, 4.1 KB"
std::string describe_image(const TextureFile& image);
std::string describe_method(const TextureChange& texture);
std::string describe_score(const Judgement& judgement);
// The flags with which nebula-step draws the same.
std::string view_flags(const Viewing& viewing);

std::vector<std::string> describe(const Outcome& outcome);

// Adds to the JSON report of a batch.
void extend_report(Json& report, std::span<const Outcome* const> outcomes);

}  // namespace nebula::cli
