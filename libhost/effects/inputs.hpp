// Turns the files and folders that a user names into a list of inputs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libhost/effects/open_effect.hpp"
#include "libhost/effects/passing_over.hpp"
#include "libhost/files/paths.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

struct Input {
    std::filesystem::path path;
    std::filesystem::path relative;         // below the folder that was searched; otherwise the bare name
    bool was_found = false;                 // by searching a folder, so it may be no effect at all
    Diagnostics problems;                   // an error here stops the work on it
    std::optional<PassedOver> passed_over;  // when that is known without opening it
};

struct Search {
    bool bundles_only = false;
    std::filesystem::path output_folder;  // is not searched: it holds the results of the last run
    std::vector<std::filesystem::path>* folders = nullptr;  // if given, receives each folder that is searched
    // Globs, relative to the working directory or to the folder that is named.
    std::vector<std::string> exclude;
    OpenOptions open;  // for reading the configs, which exclude paths too
};

// In the order of the arguments, and by name within a folder. A file that is named twice comes once.
std::vector<Input> find_inputs(const std::vector<std::filesystem::path>& arguments, const Search& search);

bool is_folder_to_search(const std::filesystem::path& argument);

// Opens an input, or passes over one that a search found and that is no effect. Throws for a broken effect.
std::variant<OpenedEffect, PassedOver> open_input(const Input& input, const OpenOptions& options);

// Whether open_input() passes over it.
bool is_something_else(const Input& input, const OpenOptions& options);

}  // namespace nebula
