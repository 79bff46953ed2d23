#include "apps/optimize/outcome.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

#include "apps/cli/view_flags.hpp"

namespace nebula::cli {
namespace {

struct Bytes {
    std::uint64_t before = 0, after = 0;
};

Bytes texture_bytes(std::span<const Outcome* const> outcomes) {
    std::set<AssetRef> before, after;
    Bytes bytes;
    for (const Outcome* outcome : outcomes) {
        for (const TextureChange& texture : outcome->result.textures) {
            if (before.insert(texture.before.asset.ref()).second)
                bytes.before += texture.before.asset.bytes().size();
            if (after.insert(texture.after.asset.ref()).second)
                bytes.after += texture.after.asset.bytes().size();
        }
    }
    return bytes;
}

Json to_json(const Bytes& bytes) {
    return {{"before", bytes.before}, {"after", bytes.after}};
}

}  // namespace

std::string describe_saving(std::span<const Outcome* const> outcomes) {
    const auto [before, after] = texture_bytes(outcomes);
    return fmt::format("{} -> {} ({}% smaller)", byte_size(before), byte_size(after),
                       before > 0 ? 100 * (before - after) / before : 0);
}

std::string describe_image(const TextureFile& image) {
    const Size size = image.size;
    const std::string sides = size.width > 0 ? fmt::format("{}x{}, ", size.width, size.height) : "";
    return fmt::format("{}, {}{}", image.media_type, sides, byte_size(image.asset.bytes().size()));
}

std::string describe_method(const TextureChange& texture) {
    if (!texture.is_lossless) return texture.note;
    const std::string method =
        texture.before.asset.ref() == texture.after.asset.ref() ? "left as it is" : "lossless";
    return texture.note.empty() ? method : method + ": " + texture.note;
}

std::string describe_score(const Judgement& judgement) {
    const std::string frames =
        fmt::format("{}, over {} of up to {}", counted(judgement.frames, "frame"),
                    counted(judgement.seeds.size(), "run"), counted(judgement.steps, "step"));
    if (judgement.score == kLossless) return "no difference in " + frames;
    return fmt::format("{:.2f} dB in the worst of {} (step {} of seed {})", judgement.score, frames,
                       judgement.worst.step, judgement.worst.seed);
}

std::string view_flags(const Viewing& viewing) {
    std::string flags =
        fmt::format("--size {}x{} {}", viewing.size.width, viewing.size.height, camera_flags(viewing.camera));
    if (viewing.look == Look::gpu) flags += " --look gpu";
    if (viewing.target.three_nebula) flags += " --target " + *viewing.target.three_nebula;
    if (viewing.target.three) flags += fmt::format(" --three {}", *viewing.target.three);
    return flags;
}

std::vector<std::string> describe(const Outcome& outcome) {
    const Optimized& result = outcome.result;
    if (result.textures.empty()) return {outcome.path + ": no textures"};
    std::vector<std::string> lines{fmt::format("{}: {}, {}", outcome.path,
                                               counted(result.textures.size(), "texture"),
                                               describe_saving(std::array{&outcome}))};
    for (const TextureChange& texture : result.textures) {
        std::string line =
            fmt::format("  {} ({})", texture.before.asset.ref().text().substr(0, kRefScheme.size() + 12),
                        describe_image(texture.before));
        if (texture.before.asset.ref() != texture.after.asset.ref())
            line += fmt::format(" -> ({})", describe_image(texture.after));
        lines.push_back(line + ", " + describe_method(texture));
    }
    if (result.judgement) {
        lines.push_back("  " + describe_score(*result.judgement));
        lines.push_back("  seen with " + view_flags(result.judgement->viewing) +
                        "; a closer view needs more");
    }
    return lines;
}

void extend_report(Json& report, std::span<const Outcome* const> outcomes) {
    std::map<std::string, const Outcome*> by_path;
    for (const Outcome* outcome : outcomes) by_path.emplace(outcome->path, outcome);
    for (Json& file : report["files"]) {
        const auto found = by_path.find(file["path"].get<std::string>());
        if (found == by_path.end()) continue;
        const Outcome& outcome = *found->second;
        if (!outcome.proof_file.empty()) file["proof"] = outcome.proof_file.string();
        file["textureBytes"] = to_json(texture_bytes(std::array{&outcome}));
        const Json proof = read_text(SourceText(FileContent::borrow(outcome.proof)), {});
        for (const char* key : {"quality", "judged", "textures"}) {
            if (proof.contains(key)) file[key] = proof[key];
        }
        if (outcome.result.judgement) file["judged"]["flags"] = view_flags(outcome.result.judgement->viewing);
    }
    report["textureBytes"] = to_json(texture_bytes(outcomes));
}

}  // namespace nebula::cli
