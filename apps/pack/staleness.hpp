#pragma once

#include <nebula/document.hpp>

#include <filesystem>

namespace nebula::cli {

// An error unless `file` is a sound bundle of just this effect. It may have been zipped again.
Diagnostics check_is_packed(const Document& document, const std::filesystem::path& file);

}  // namespace nebula::cli
