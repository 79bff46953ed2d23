// Results go to stdout and messages to stderr. Colour and progress appear only on a terminal.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "apps/cli/command_line.hpp"
#include "apps/cli/finding_text.hpp"
#include "libhost/effects/inputs.hpp"
#include "libnebula/core/json.hpp"

namespace spdlog {
class logger;
}

namespace nebula::cli {

struct FileReport;

// Not thread-safe.
class Console {
public:
    explicit Console(const CommonOptions& options);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    // When an output file is "-", stdout holds nothing else and results move to stderr.
    void reserve_stdout();

    void show(std::string_view file, const Diagnostic& diagnostic);
    // Repeats are one message with a count.
    void show(std::string_view file, const Diagnostics& diagnostics);
    // A batch shows each file's own findings as they come, and at its end, once each, those about the
    // project.
    void show_own_findings(const FileReport& report);
    void show_project_findings(std::span<const FileReport> reports);
    // One that may hold an effect is a note, and the others are shown by -v.
    void show_passed_over(std::string_view file, const PassedOver& reason);
    void result(std::string_view line);
    void note(std::string_view line);
    void detail(std::string_view line);  // shown by -v
    void progress(std::string_view noun, std::size_t done, std::size_t total);
    void print_json(const Json& report);

private:
    void show_folded(std::string_view file, const Repeated& repeated);
    void clear_progress();

    const CommonOptions& options_;
    std::shared_ptr<spdlog::logger> log_;
    bool is_terminal_;
    bool has_colour_;
    bool shows_progress_ = false;
    bool stdout_is_reserved_ = false;
};

}  // namespace nebula::cli
