// Results go to stdout and messages to stderr. Colour and progress appear only on a terminal.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "apps/cli/command_line.hpp"
#include "libnebula/core/json.hpp"

namespace spdlog {
class logger;
}

namespace nebula::cli {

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
    void result(std::string_view line);
    void detail(std::string_view line);  // shown by -v
    void progress(std::string_view noun, std::size_t done, std::size_t total);
    void print_json(const Json& report);

private:
    void clear_progress();
    std::string painted(std::string_view text, std::string_view colour) const;

    const CommonOptions& options_;
    std::shared_ptr<spdlog::logger> log_;
    bool is_terminal_;
    bool has_colour_;
    bool shows_progress_ = false;
    bool stdout_is_reserved_ = false;
};

// Text from an input, with nothing left in it that a terminal would act on.
std::string printable(std::string_view text);

}  // namespace nebula::cli
