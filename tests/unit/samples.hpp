// Small effects for the tests of baking, verifying and inspecting, written as JSON text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nebula/document.hpp"
#include "nebula/effect.hpp"
#include "nebula/image.hpp"

namespace nebula::samples {

// Made by Python's zlib and base64. The first is 2x2 and red, the second 8x4 and white.
inline constexpr std::string_view kRedBase64 =
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAYAAABytg0kAAAAEUlEQVR4nGP4z8DwH4QZYAwAR8oH+WdZbrcAAAAASUVORK5CYII=";
inline constexpr std::string_view kWideBase64 =
    "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAECAYAAACzzX7wAAAAD0lEQVR4nGP4TwAw0F4BAOFkf4EPmMbcAAAAAElFTkSuQmCC";
inline constexpr std::size_t kRedBytes = 74, kWideBytes = 72;
inline constexpr std::string_view kRedRef =
    "sha256:d28c139bba718d60154960eaca75535a5cc5b59fe2153e998a29251e8e5f4667";

inline constexpr std::string_view kThreeAtATime =
    R"("rate": {"particlesMin": 3, "particlesMax": 3, "perSecondMin": 0.05, "perSecondMax": 0.05})";
inline constexpr std::string_view kOneOnce = R"("rate": {}, "totalEmitTimes": 1)";

inline std::string item(const std::string& type, const std::string& properties = "") {
    return R"({"type": ")" + type + R"(", "properties": {)" + properties + "}}";
}

inline std::string life(const std::string& seconds) {
    return item("Life", R"("min": )" + seconds);
}

inline std::string texture(std::string_view base64) {
    return item("Texture", R"("texture": "data:image/png;base64,)" + std::string(base64) + '"');
}

// Each list is items with commas between them. `rest` holds the rate and any other members.
inline std::string emitter(const std::string& initializers, const std::string& behaviours = "",
                           std::string_view rest = kThreeAtATime) {
    return "{" + std::string(rest) + ",\n\"initializers\": [" + initializers + "],\n\"behaviours\": [" +
           behaviours + "]}";
}

// One white square of side 10, which appears in the first step and lives for a second.
inline std::string square(const std::string& behaviours = "", const std::string& position = "") {
    return emitter(life("1"), behaviours, std::string(kOneOnce) + R"(, "position": {)" + position + "}");
}

inline std::string effect_text(const std::string& emitters) {
    return R"({"emitters": [)" + emitters + "]}";
}

inline Document read_leniently(std::string text) {
    return read_document(std::move(text), MemoryResolver(), {.missing_asset = Severity::warning});
}

inline Document document_with(const std::string& emitters) {
    return read_leniently(effect_text(emitters));
}

inline Effect effect_with(const std::string& emitters) {
    return Effect(document_with(emitters));
}

// The codes of errors and warnings, with spaces between them.
inline std::string codes_of(const Diagnostics& findings) {
    std::string codes;
    for (const Diagnostic& found : findings) {
        if (found.severity != Severity::info) codes += (codes.empty() ? "" : " ") + found.code;
    }
    return codes;
}

inline bool mentions(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

inline std::vector<int> pixel_at(const Image& image, std::size_t x, std::size_t y) {
    const std::uint8_t* pixel = &image.pixels.at(4 * (y * image.width + x));
    return {pixel, pixel + 4};
}

}  // namespace nebula::samples
