#include "libnebula/assets/other_files.hpp"

#include <fmt/core.h>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"

namespace nebula {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kToPng = "convert it to PNG, since not every browser shows that format";
constexpr std::string_view kToMp3 = "convert it to MP3, Ogg, FLAC or WAV, which Nebula reads";

struct OtherFile {
    std::string_view pattern;
    std::string_view name;
    std::string_view fix;
};

constexpr OtherFile kOtherFiles[] = {
    {"II*\0"sv, "a TIFF image", kToPng},
    {"MM\0*"sv, "a TIFF image", kToPng},
    {"8BPS", "a Photoshop document", kToPng},
    {"gimp xcf", "a GIMP document", kToPng},
    {"DDS ", "a DDS texture", kToPng},
    {"\xabKTX", "a KTX texture", kToPng},
    {"v/1\1", "an OpenEXR image", kToPng},
    {"#?RADIANCE", "a Radiance HDR image", kToPng},
    {"\xff\n", "a JPEG XL image", kToPng},
    {"????JXL ", "a JPEG XL image", kToPng},
    {"????ftyphei", "a HEIC image", kToPng},
    {"????ftypmif", "a HEIC image", kToPng},
    {"????ftyp", "an MP4 or M4A (AAC) file", kToMp3},
    {"\xff\xf1", "an AAC sound", kToMp3},
    {"\xff\xf9", "an AAC sound", kToMp3},
    {"\x1a\x45\xdf\xa3", "a WebM file", kToMp3},
    {"FORM????AIF", "an AIFF sound", kToMp3},
    {"caff", "a Core Audio sound", kToMp3},
    {"RF64", "an RF64 sound", kToMp3},
    {"0&\xb2u", "a Windows Media file", kToMp3},
    {"MThd", "a MIDI file", kToMp3},
};

// TGA has no signature. Its second and third bytes are 0 or 1 for a palette, and then its type.
constexpr std::string_view kTgaPatterns[] = {"?\0\2\0\0\0\0"sv, "?\0\3\0\0\0\0"sv, "?\0\n\0\0\0\0"sv,
                                             "?\0\v\0\0\0\0"sv, "?\1\1\0\0"sv,     "?\1\t\0\0"sv};

}  // namespace

void refuse_other_file(std::string_view bytes, const Code& code, std::string_view subject) {
    if (sniff_media_type(bytes)) return;
    refuse_lfs_pointer(bytes, code, std::string(subject));
    const auto refuse_if = [&](const OtherFile& file) {
        if (starts_like(bytes, file.pattern))
            fail(code, fmt::format("{} is {}", subject, file.name), std::string(file.fix));
    };
    for (const OtherFile& file : kOtherFiles) refuse_if(file);
    for (const std::string_view pattern : kTgaPatterns) refuse_if({pattern, "a TGA image", kToPng});
}

}  // namespace nebula
