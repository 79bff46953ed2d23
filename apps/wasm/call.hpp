// A call from JavaScript. Its arguments are its options as JSON, and then any number of byte strings. Its
// results are the bytes of each file that it makes, and then an answer as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "apps/wasm/options.hpp"
#include "nebula/export.hpp"

// Makes a function that JavaScript calls by this name.
#define NEBULA_EXPORT(name) NEBULA_EXPORT_FUNCTION(void, name)()
// The same for one that takes and returns numbers. Its parameters follow.
#define NEBULA_EXPORT_FUNCTION(result, name) extern "C" [[clang::export_name(#name)]] result nebula_##name

namespace nebula::wasm {

std::optional<std::string> next_argument();

class Answer {
public:
    void set(std::string_view key, Json value);
    void add_file(std::string_view name, std::string_view bytes);
    void add_files(std::span<const ExportedFile> files);
    void add_diagnostics(const Diagnostics& diagnostics);

    void send() const;

private:
    Json json_ = {{"files", Json::array()}, {"diagnostics", Json::array()}};
};

// What `operation` throws is added to the diagnostics, and the answer has "failed".
void answer_call(const std::function<void(Options&, Answer&)>& operation);

}  // namespace nebula::wasm
