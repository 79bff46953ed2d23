// What the pages that the tools write share. Each needs no other file and runs no script.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <nebula/bake.hpp>

namespace nebula::cli {

// The value of a flag that names a page. It refuses another extension, which may well be an input's.
std::filesystem::path parse_page_path(const std::string& text);

// All up to the body. `style` follows the common rules.
std::string page_head(std::string_view title, std::string_view style = {});

// It plays, unless the reader asks for reduced motion.
std::string preview_picture(const Preview& preview, std::string_view description);

// A page may be published, so it names no folder of this machine.
std::string without_local_paths(const Diagnostic& found, const std::filesystem::path& input);

// Returns the page's size. Throws rather than replace one of the inputs.
std::uint64_t write_page(const std::filesystem::path& file, std::string_view html,
                         std::span<const std::filesystem::path> inputs);

}  // namespace nebula::cli
