#pragma once

#include <filesystem>
#include <vector>

#include <nebula/verify.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

// The files of a golden, or the pictures of a mismatch, in one folder.
class GoldenFolder : public GoldenStore {
public:
    // What is written appears when `files` is committed.
    GoldenFolder(const std::filesystem::path& folder, const Limits& limits, OutputFiles& files);

    // The folder that holds this golden, which messages name just as it was given.
    static GoldenFolder around(const std::filesystem::path& golden, const Limits& limits, OutputFiles& files);

    std::optional<std::string> read(const std::string& name) const override;
    void write(const std::string& name, std::string_view bytes) override;
    std::vector<std::string> list(const std::string& prefix) const override;
    void remove(const std::string& name) override;
    std::string place_of(const std::string& name) const override;

    const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

private:
    std::filesystem::path folder_;
    std::filesystem::path golden_;
    Limits limits_;
    OutputFiles& files_;
    mutable std::vector<std::filesystem::path> files_read_;
};

// "fire" for goldens/fire.golden.json.
std::string golden_name(const std::filesystem::path& golden);

}  // namespace nebula::cli
