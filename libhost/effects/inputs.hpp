// Turns the files and folders that a user names into a list of inputs.
#pragma once

#include <filesystem>
#include <vector>

#include "libhost/files/paths.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

struct Input {
    std::filesystem::path path;
    std::filesystem::path relative;  // below the folder that was searched; otherwise the bare name
    bool was_found = false;          // by searching a folder, so it may be no effect at all
    Diagnostics problems;            // an error here stops the work on it
};

struct Search {
    bool bundles_only = false;
    std::filesystem::path output_folder;  // is not searched: it holds the results of the last run
    std::vector<std::filesystem::path>* folders = nullptr;  // if given, receives each folder that is searched
};

// In the order of the arguments, and by name within a folder. A file that is named twice comes once.
std::vector<Input> find_inputs(const std::vector<std::filesystem::path>& arguments, const Search& search);

bool is_folder_to_search(const std::filesystem::path& argument);

// For an input that does not open: tells a file that is no effect, which a search passes over, from a
// broken effect.
bool is_something_else(const Input& input);

}  // namespace nebula
