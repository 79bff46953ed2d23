#include "libnebula/check/golden.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/bake/framing.hpp"
#include "libnebula/check/check_all.hpp"
#include "libnebula/check/golden_file.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/raster/rasterizer.hpp"
#include "libnebula/sim/records.hpp"

namespace nebula {
namespace {

constexpr Size kPictureSize{256, 256};

// Without an extension, since the pictures of a mismatch add their own.
std::string picture_name(const std::string& golden, std::uint64_t step) {
    return fmt::format("{}.step-{:05}", golden, step);
}

std::string to_png(const Image& image) {
    return encode_png(image, false);
}

// Half a second, one and two; or three moments across the life of an effect that is shorter or starts later.
std::vector<std::uint64_t> choose_steps(const Subject& subject) {
    constexpr std::uint64_t kUsualEnd = 120;
    constexpr std::uint64_t kLatestStart = 3600;
    Simulation simulation = start_run(subject.effect, subject.system);
    while (simulation.particles() == 0 && !simulation.has_ended() && simulation.steps() < kLatestStart)
        simulation.step();
    const std::uint64_t first = simulation.steps();
    const std::uint64_t base = first < kUsualEnd / 4 ? 0 : first;
    while (!simulation.has_ended() && simulation.steps() < base + kUsualEnd) simulation.step();
    if (!simulation.has_ended()) return {base + kUsualEnd / 4, base + kUsualEnd / 2, base + kUsualEnd};
    const std::uint64_t quarter = (simulation.steps() - first) / 4;
    return quarter > 0 ? std::vector{first + quarter, first + 2 * quarter, first + 3 * quarter}
                       : std::vector{first};
}

// The effect at one step.
class Moment {
public:
    Moment(const Subject& subject, const Golden& golden, Simulation& simulation, std::uint64_t step)
        : scene_(subject.scene), golden_(golden), simulation_(simulation) {
        simulation.run_to(step);
        subject.scene.paint(simulation, items_);
    }

    Image picture() const { return draw(items_); }

    std::map<std::string, Golden::EmitterHashes> emitter_hashes() const {
        std::map<std::string, Golden::EmitterHashes> hashes;
        for (const Node& node : simulation_.nodes()) {
            DrawItems own;
            scene_.paint(simulation_, node, own);
            const Image alone = draw(own);
            hashes[node.spec.path] = {
                digest_of(simulation_, node.spec.path),
                AssetRef::of({reinterpret_cast<const char*>(alone.pixels.data()), alone.pixels.size()})
                    .hex()};
        }
        return hashes;
    }

private:
    Image draw(const DrawItems& items) const {
        Threads one(1);
        return rasterize(items, golden_.camera, {golden_.size, Rgb{}}, one);
    }

    const Scene& scene_;
    const Golden& golden_;
    const Simulation& simulation_;
    DrawItems items_;
};

Image read_picture(const GoldenStore& goldens, const std::string& name, Size size, const Limits& limits) {
    const std::optional<std::string> bytes = goldens.read(name);
    if (!bytes) {
        fail(codes::kGoldenMissing, "there is no golden picture " + goldens.place_of(name),
             "record it with " + option_name("record_golden()"));
    }
    try {
        Image image = decode_image(*bytes, limits);
        if (image.width != size.width || image.height != size.height)
            fail(codes::kGoldenDamaged, "it has another size");
        return image;
    } catch (const Error& cause) {
        fail(codes::kGoldenDamaged,
             fmt::format("the golden picture {} cannot be used: {}", goldens.place_of(name), cause.what()));
    }
}

struct Difference {
    Image picture;  // the expected one dimmed, and red where it is past the tolerance
    std::size_t pixels = 0;
    int worst = 0;
};

Difference difference_of(const Image& expected, const Image& actual, int tolerance) {
    Difference difference{expected};
    for (std::size_t i = 0; i < expected.pixels.size(); i += 4) {
        int levels = 0;
        for (std::size_t part = i; part < i + 3; ++part) {
            levels = std::max(levels, std::abs(expected.pixels[part] - actual.pixels[part]));
            difference.picture.pixels[part] /= 4;
        }
        difference.worst = std::max(difference.worst, levels);
        if (levels <= tolerance) continue;
        difference.picture.pixels[i] = static_cast<std::uint8_t>(128 + levels / 2);
        ++difference.pixels;
    }
    return difference;
}

// The first emitter whose particles differ, or else whose look does.
std::string changed_emitter(const Golden::Step& recorded, const Moment& moment) {
    const auto now = moment.emitter_hashes();
    for (const auto hash : {&Golden::EmitterHashes::digest, &Golden::EmitterHashes::picture}) {
        for (const auto& [ours, theirs] :
             {std::pair(&now, &recorded.emitters), std::pair(&recorded.emitters, &now)}) {
            for (const auto& [path, hashes] : *ours) {
                if (!theirs->contains(path) || theirs->at(path).*hash != hashes.*hash) return path;
            }
        }
    }
    return {};
}

Diagnostic describe_mismatch(std::uint64_t step, const std::string& emitter, bool particles_differ,
                             const Difference& difference, int tolerance, const std::string& pictures) {
    const std::string subject =
        emitter.empty()
            ? "the picture"
            : fmt::format("the {} of emitter {}", particles_differ ? "particles" : "look", emitter);
    return diagnose(codes::kGoldenMismatch,
                    fmt::format("at step {} {} changed: {} off by more than {} of 255, at worst {}; see "
                                "{}.{{expected,actual,diff}}.png",
                                step, subject, counted(difference.pixels, "pixel"), tolerance,
                                difference.worst, pictures),
                    "if the change is meant, record it with " + option_name("record_golden()"),
                    emitter.empty() ? "" : "/emitters/" + emitter);
}

}  // namespace

std::optional<std::string> MemoryGoldenStore::read(const std::string& name) const {
    const auto file = files.find(name);
    if (file == files.end()) return std::nullopt;
    return file->second;
}

void MemoryGoldenStore::write(const std::string& name, std::string_view bytes) {
    files[name] = bytes;
}

std::vector<std::string> MemoryGoldenStore::list(const std::string& prefix) const {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files) {
        if (name.starts_with(prefix)) names.push_back(name);
    }
    return names;
}

void MemoryGoldenStore::remove(const std::string& name) {
    files.erase(name);
}

void write_golden(const Subject& subject, const std::string& name, GoldenStore& goldens) {
    const Timeline timeline{choose_steps(subject)};
    Playback playback(subject, timeline);
    Golden golden{subject.system.seed, subject.system.dt, kPictureSize,
                  frame_effect(playback, {}, kPictureSize).value_or(subject.scene.lens({}, kPictureSize))};
    Simulation simulation = start_run(subject.effect, subject.system, subject.scene.look());
    for (const std::uint64_t step : timeline.steps) {
        const Moment moment(subject, golden, simulation, step);
        golden.steps.push_back({step, digest_of(simulation), moment.emitter_hashes()});
        goldens.write(picture_name(name, step) + ".png", to_png(moment.picture()));
    }
    goldens.write(name + std::string(kGoldenSuffix), golden_text(golden));
}

Diagnostics check_golden(const Subject& subject, const GoldenOptions& options, const GoldenStore& goldens,
                         GoldenStore& failures) {
    const Golden golden =
        read_golden(goldens, options.name + std::string(kGoldenSuffix), subject.system.limits);
    SystemOptions system = subject.system;
    system.seed = golden.seed;
    system.dt = golden.dt;
    Simulation simulation = start_run(subject.effect, system, subject.scene.look());
    for (const Golden::Step& recorded : golden.steps) {
        const std::string name = picture_name(options.name, recorded.step);
        const Image expected = read_picture(goldens, name + ".png", golden.size, system.limits);
        const Moment moment(subject, golden, simulation, recorded.step);
        const Image actual = moment.picture();
        const Difference difference = difference_of(expected, actual, options.tolerance);
        const bool particles_differ = digest_of(simulation) != recorded.digest;
        if (!particles_differ && difference.pixels == 0) continue;
        failures.write(name + ".expected.png", to_png(expected));
        failures.write(name + ".actual.png", to_png(actual));
        failures.write(name + ".diff.png", to_png(difference.picture));
        return {describe_mismatch(recorded.step, changed_emitter(recorded, moment), particles_differ,
                                  difference, options.tolerance, failures.place_of(name))};
    }
    return {};
}

Diagnostics record_golden(const Document& document, GoldenStore& goldens, const GoldenOptions& options) {
    return check_all(state_of(document), options.verify, [&](const Subject& subject) {
        write_golden(subject, options.name, goldens);
        return Diagnostics();
    });
}

Diagnostics compare_golden(const Document& document, const GoldenStore& goldens, GoldenStore& failures,
                           const GoldenOptions& options) {
    return check_all(state_of(document), options.verify, [&](const Subject& subject) {
        return check_golden(subject, options, goldens, failures);
    });
}

}  // namespace nebula
