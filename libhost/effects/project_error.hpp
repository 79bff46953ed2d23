#pragma once

#include <filesystem>
#include <utility>

#include "nebula/diagnostic.hpp"

namespace nebula {

// A fault in a file that many effects depend on. Its diagnostics suit the report of one effect. A batch
// reports cause() once instead, against file().
class ProjectError : public Error {
public:
    ProjectError(Diagnostic for_effect, std::filesystem::path file, Diagnostic cause)
        : Error(std::move(for_effect)), file_(std::move(file)), cause_(std::move(cause)) {}

    const std::filesystem::path& file() const { return file_; }
    const Diagnostic& cause() const { return cause_; }

private:
    std::filesystem::path file_;
    Diagnostic cause_;
};

}  // namespace nebula
