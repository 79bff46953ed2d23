#include "libhost/files/paths.hpp"

namespace nebula {

std::filesystem::path typed_path(std::string_view text) {
    return text;
}

std::vector<std::filesystem::path> typed_inputs(const std::filesystem::path& path) {
    return {path};
}

std::string system_spelling(const std::filesystem::path& path) {
    return path.string();
}

bool may_name_drive(std::string_view /*name*/) {
    return false;
}

}  // namespace nebula
