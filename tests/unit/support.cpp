#include "tests/unit/support.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula::test {

Json parse(std::string text) {
    return read_text(SourceText(FileContent(std::move(text))), {});
}

std::string rewritten(std::string text) {
    return write_json(parse(std::move(text)), kCompactJson);
}

Diagnostic failure_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.diagnostics().front();
    }
    return {};
}

std::string fixture(const std::string& name) {
    return read_file(std::filesystem::path(NEBULA_FIXTURES) / name, contracts::kDocumentBytesLimit, {});
}

}  // namespace nebula::test
