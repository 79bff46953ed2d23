#include "apps/verify/golden_folder.hpp"

#include "apps/cli/support.hpp"

namespace nebula::cli {

namespace fs = std::filesystem;

GoldenFolder::GoldenFolder(const fs::path& folder, const Limits& limits, OutputFiles& files)
    : folder_(folder), limits_(limits), files_(files) {}

GoldenFolder GoldenFolder::around(const fs::path& golden, const Limits& limits, OutputFiles& files) {
    GoldenFolder folder(folder_of(golden), limits, files);
    folder.golden_ = golden;
    return folder;
}

std::optional<std::string> GoldenFolder::read(const std::string& name) const {
    const fs::path file = place_of(name);
    if (!is_present(file)) return std::nullopt;
    files_read_.push_back(golden_.parent_path() / name);
    const bool is_text = name.ends_with(kGoldenSuffix);
    return read_file(file, is_text ? contracts::kDocumentBytesLimit : contracts::kAssetBytesLimit, limits_);
}

void GoldenFolder::write(const std::string& name, std::string_view bytes) {
    files_.add_inside(folder_, name, bytes);
}

std::vector<std::string> GoldenFolder::list(const std::string& prefix) const {
    return names_in(folder_, prefix);
}

void GoldenFolder::remove(const std::string& name) {
    files_.remove(folder_ / name);
}

std::string GoldenFolder::place_of(const std::string& name) const {
    return (golden_.filename() == name ? golden_ : folder_ / name).string();
}

std::string golden_name(const fs::path& golden) {
    const std::string name = golden.filename().string();
    return name.substr(0, name.size() - kGoldenSuffix.size());
}

}  // namespace nebula::cli
