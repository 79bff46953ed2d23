#include "libnebula/optimize/proof.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/core/credit_json.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text_reader.hpp"
#include "libnebula/core/usage.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kProofVersion = 1;

Json describe_file(const TextureFile& file) {
    const auto& [asset, media_type, size] = file;
    Json json = {{"ref", asset.ref().text()}, {"mime", media_type}, {"bytes", asset.bytes().size()}};
    if (size.width > 0) json.update({{"width", size.width}, {"height", size.height}});
    return json;
}

Json describe_texture(const TextureChange& texture, const Credits& credits) {
    Json json = {{"before", describe_file(texture.before)},
                 {"after", describe_file(texture.after)},
                 {"lossless", texture.is_lossless}};
    if (!texture.note.empty()) json["note"] = texture.note;
    if (credits.contains(texture.before.asset.ref()))
        json["credit"] = to_json(credits.at(texture.before.asset.ref()));
    return json;
}

// In the words of a config, which then reads it back.
Json describe_viewing(const Viewing& viewing) {
    const Camera& camera = viewing.camera;
    const auto point = [](Vec3 at) { return Json::array({at.x, at.y, at.z}); };
    Json json = {{"size", fmt::format("{}x{}", viewing.size.width, viewing.size.height)},
                 {"camera",
                  {{"position", point(camera.eye)},
                   {"lookAt", point(camera.target)},
                   {camera.ortho_height ? "ortho" : "fov", camera.ortho_height.value_or(camera.fov)},
                   {"near", camera.near_plane},
                   {"far", camera.far_plane}}},
                 {"look", viewing.look == Look::gpu ? "gpu" : "sprite"}};
    if (viewing.target.three_nebula) json["target"] = *viewing.target.three_nebula;
    if (viewing.target.three) json["three"] = *viewing.target.three;
    return json;
}

Json describe_decibels(double decibels) {
    return decibels == kLossless ? Json("lossless") : Json(decibels);
}

Json describe_judgement(const Judgement& judgement) {
    const auto level = [](double part) { return static_cast<int>(std::round(part * 255)); };
    const auto [red, green, blue] = judgement.worst.background;
    return {{"score", describe_decibels(judgement.score)},
            {"view", describe_viewing(judgement.viewing)},
            {"seeds", judgement.seeds},
            {"steps", judgement.steps},
            {"frames", judgement.frames},
            {"worst",
             {{"seed", judgement.worst.seed},
              {"step", judgement.worst.step},
              {"background", fmt::format("#{:02x}{:02x}{:02x}", level(red), level(green), level(blue))}}}};
}

[[noreturn]] void fail_proof(const std::string& cause) {
    fail(codes::kProofDamaged, cause);
}

const Json& member_of(const Json& object, std::string_view key, Json::value_t type) {
    const Json* value = find_member(&object, key);
    if (value == nullptr || value->type() != type)
        fail_proof(fmt::format("\"{}\" must be {}", key, kind_of(Json(type))));
    return *value;
}

AssetRef ref_of(const Json& object, std::string_view key) {
    const auto ref = AssetRef::parse(member_of(object, key, Json::value_t::string).get<std::string>());
    if (!ref) fail_proof(fmt::format("\"{}\" must be sha256: and 64 lower-case hex digits", key));
    return *ref;
}

// A proof may be a stranger's, so it leads to no other folder.
std::string output_in(const Json& proof) {
    auto name = member_of(proof, "output", Json::value_t::string).get<std::string>();
    if (name.empty() || name == "." || name == ".." ||
        name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos)
        fail_proof("\"output\" must be the name of something beside the proof");
    return name;
}

double quality_in(const Json& proof) {
    const Json* quality = find_member(&proof, "quality");
    if (quality == nullptr) fail_proof("\"quality\" is missing");
    return read_quality(quality->is_string() ? quality->get<std::string>() : quote(*quality));
}

optimizing::Proof proof_from(const Json& json) {
    const std::optional<std::uint64_t> version = as_count(find_member(&json, "proofVersion"));
    if (version > kProofVersion) fail_proof("it was made with a newer version of Nebula");
    if (version != kProofVersion) fail_proof("it has no \"proofVersion\"");
    optimizing::Proof proof{ref_of(json, "sourceRef"), ref_of(json, "outputRef"), output_in(json),
                            quality_in(json)};
    for (const Json& texture : member_of(json, "textures", Json::value_t::array)) {
        proof.textures.push_back({ref_of(member_of(texture, "before", Json::value_t::object), "ref"),
                                  ref_of(member_of(texture, "after", Json::value_t::object), "ref"),
                                  member_of(texture, "lossless", Json::value_t::boolean).get<bool>()});
    }
    if (const Json* judged = find_member(&json, "judged"))
        proof.viewing = viewing_of(
            read_config(write_json(member_of(*judged, "view", Json::value_t::object), kCompactJson)));
    return proof;
}

}  // namespace

std::string write_proof(const Document& source, const Optimized& optimized, std::string_view output) {
    require(optimized.document.has_value(), "an effect that has failed has no proof");
    Json json = {{"proofVersion", kProofVersion},
                 {"output", output},
                 {"sourceRef", AssetRef::of(source.json()).text()},
                 {"outputRef", AssetRef::of(optimized.document.value().json()).text()},
                 {"quality", describe_decibels(optimized.quality)}};
    if (optimized.judgement) json["judged"] = describe_judgement(*optimized.judgement);
    json["textures"] = Json::array();
    for (const TextureChange& texture : optimized.textures)
        json["textures"].push_back(describe_texture(texture, source.credits()));
    return write_json(json, kReadableJson);
}

optimizing::Proof optimizing::read_proof(std::string_view text) {
    try {
        return proof_from(read_text(SourceText(FileContent::borrow(text)), {}));
    } catch (const Error& error) {
        fail(codes::kProofDamaged, "the proof is damaged: " + error.diagnostics().front().message,
             fix_for(error, "make it again with " + option_name("optimize()")));
    }
}

std::string output_of_proof(std::string_view proof) {
    return optimizing::read_proof(proof).output;
}

}  // namespace nebula
