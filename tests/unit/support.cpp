#include "tests/unit/support.hpp"

#include <nlohmann/json.hpp>

#include "libhost/files/read_file.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/simd.hpp"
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

void on_each_simd_level(const std::function<void()>& check) {
    for (int level = 0; level <= static_cast<int>(best_simd_level()); ++level) {
        CAPTURE(level);
        simd_level = static_cast<SimdLevel>(level);
        check();
    }
}

std::string fixture(const std::string& name) {
    return read_file(std::filesystem::path(NEBULA_FIXTURES) / name, contracts::kDocumentBytesLimit, {});
}

}  // namespace nebula::test
