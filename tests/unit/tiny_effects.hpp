// The smallest effects and assets that the tests of reading and writing need.
#pragma once

#include <string>
#include <vector>

#include "nebula/document.hpp"

namespace nebula::test {

// Each is just enough to be taken for an image. The hashes are sha256sum's.
inline const std::string kImage = "GIF89a";
inline const std::string kImageHash = "610f5ae4d76e332636a17bd357fd6ce99029316a99d320280d4d77a746bf29e8";
inline const std::string kImageUri = R"("data:image/gif;base64,R0lGODlh")";
inline const std::string kImageRef = R"({"$ref":"sha256:)" + kImageHash + R"("})";
inline const std::string kOtherImage = "GIF87a";
inline const std::string kOtherImageHash = "9faccac8ea389a38814e46d03b2d4704bc2caf3bed368f3d6a694cfebcbf1d29";

inline const std::string kTexturePointer = "/emitters/0/initializers/0/properties/texture";

// `texture` is JSON. The result is compact, so it is also what writing the effect gives.
inline std::string effect_with(const std::string& texture, int version = 3) {
    return R"({"version":)" + std::to_string(version) +
           R"(,"emitters":[{"initializers":[{"type":"Texture","properties":{"texture":)" + texture +
           R"(}}],"children":[]}]})";
}

inline std::string in_wrapper(const std::string& effect) {
    return R"({"headerState":{"projectName":"private"},"particleSystemState":)" + effect + "}";
}

// Reads an effect whose refs may name kImage.
inline Document read_sample(std::string text, const DocumentOptions& options = {}) {
    MemoryResolver assets;
    assets.add(Asset(kImage));
    return read_document(std::move(text), assets, options);
}

template <typename Files>
std::vector<std::string> names_of(const Files& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& file : files) names.push_back(file.name);
    return names;
}

}  // namespace nebula::test
