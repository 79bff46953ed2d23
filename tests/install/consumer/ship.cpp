#include <nebula/bake.hpp>
#include <nebula/export.hpp>
#include <nebula/verify.hpp>

#include <fstream>
#include <iostream>
#include <iterator>

// Prints the findings, and returns whether one is an error.
bool report(const nebula::Diagnostics& findings) {
    bool has_error = false;
    for (const nebula::Diagnostic& found : findings) {
        std::cerr << found.line << ':' << found.column << ' ' << found.code << ": " << found.message << '\n';
        has_error |= found.severity == nebula::Severity::error;
    }
    return has_error;
}

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    try {
        const nebula::Document document = nebula::read_document(text, nebula::MemoryResolver());
        if (report(nebula::verify(document))) return 1;
        const std::string bundle = nebula::to_bundle(document);

        nebula::FlipbookOptions options;
        options.picture.size = nebula::Size{64, 64};
        options.span.frames = 16;
        const nebula::Sheet sheet = nebula::bake_sheet(nebula::Effect(document), options);
        report(sheet.baked.warnings);

        std::ofstream("effect.nebula", std::ios::binary) << bundle;
        std::ofstream("sheet.png", std::ios::binary) << sheet.png;
        std::ofstream("sheet.sheet.json", std::ios::binary) << sheet.description;
    } catch (const nebula::Error& error) {
        report(error.diagnostics());
        return 1;
    }
}
