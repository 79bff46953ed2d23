#include "libnebula/optimize/group.hpp"

#include <algorithm>
#include <utility>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/check/integrity.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/image_metadata.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/optimize/search.hpp"

namespace nebula::optimizing {
namespace {

// From the most freedom to the least.
enum class Treatment { search, lossless, none };

struct ImagePlan {
    Asset source;
    Limits limits;
    Diagnostics faults{};
    Treatment treatment = Treatment::search;
    std::string reason{};  // for less than a search
    std::vector<Tester*> users{};
    std::optional<TextureChange> change{};

    // The effect that allows the least decides.
    void limit_to(Treatment most, std::string why) {
        if (most <= treatment) return;
        treatment = most;
        reason = std::move(why);
    }

    void settle(const Asset& after, bool is_lossless, std::string note) {
        const auto file_of = [&](const Asset& asset) {
            return TextureFile{asset, media_type_of(asset),
                               faults.empty() ? measure_image(asset.bytes()) : Size()};
        };
        change = {file_of(source), file_of(after), is_lossless, std::move(note)};
    }
};

class Group {
public:
    Group(std::span<const Member> members, const ImageFormats& formats, Threads& threads)
        : members_(members), formats_(formats), threads_(threads), testers_(members.size()) {
        for (const Member& member : members) {
            const Document& document = member.input.document;
            for (const AssetRef& ref : images_in(document))
                plans_.try_emplace(ref, ImagePlan{document.assets().at(ref).asset, document.limits()});
        }
    }

    void optimize(const std::function<void()>& on_done) {
        const auto is_lossy = [](const Member& member) { return member.input.quality != kLossless; };
        decode_images(std::any_of(members_.begin(), members_.end(), is_lossy));
        threads_.for_each(members_.size(), [&](std::size_t i) { testers_[i] = prepare(members_[i]); });
        for (std::size_t i = 0; i < members_.size(); ++i) limit_treatments(members_[i], testers_[i].get());
        settle_unsearched(on_done);
        settle_searched(on_done);
        for (std::size_t i = 0; i < members_.size(); ++i) conclude(members_[i], testers_[i].get());
    }

private:
    void for_each_plan(const std::function<void(ImagePlan&)>& work) {
        std::vector<ImagePlan*> plans;
        plans.reserve(plans_.size());
        for (auto& [ref, plan] : plans_) plans.push_back(&plan);
        threads_.for_each(plans.size(), [&](std::size_t i) { work(*plans[i]); });
    }

    void decode_images(bool keeps_pixels) {
        std::mutex mutex;
        for_each_plan([&](ImagePlan& plan) {
            try {
                auto texels =
                    std::make_shared<const Texels>(decode_image(plan.source.bytes(), plan.limits), 1);
                const std::lock_guard lock(mutex);
                if (keeps_pixels) originals_.emplace(plan.source.ref(), std::move(texels));
            } catch (const Error& error) {
                plan.faults = error.diagnostics();
                plan.limit_to(Treatment::none, plan.faults.front().message);
            }
        });
    }

    // A format that we do not decode is no fault of the effect's.
    void refuse_damage(const Document& document) const {
        require_all_assets(state_of(document));
        Diagnostics damage;
        for (const AssetRef& ref : images_in(document)) {
            for (const Diagnostic& fault : plans_.at(ref).faults) {
                if (fault.code == codes::kImageUnsupported.name) continue;
                damage.emplace_back(fault).pointer = document.assets().at(ref).pointers.front();
            }
        }
        if (!damage.empty()) throw Error(state_of(document).placed(std::move(damage)));
    }

    // Returns nothing for an effect that will not be drawn. The result's diagnostics say if that is a fault.
    std::unique_ptr<Tester> prepare(const Member& member) const {
        const OptimizeInput& input = member.input;
        try {
            refuse_damage(input.document);
            if (input.quality != kLossless) check_viewing(input.viewing, input.document.limits());
        } catch (const Error& error) {
            member.result.diagnostics = error.diagnostics();
            return nullptr;
        }
        if (input.quality == kLossless || images_in(input.document).empty()) return nullptr;
        try {
            return std::make_unique<Tester>(input, originals_, threads_);
        } catch (const Error& error) {
            const Diagnostics& causes = error.diagnostics();
            Diagnostic warning = *std::find_if(causes.begin(), causes.end(), [](const Diagnostic& cause) {
                return cause.severity == Severity::error;
            });
            warning.code = codes::kNotJudged.name;
            warning.severity = Severity::warning;
            warning.message =
                "the effect cannot be drawn, so its textures are left as they are: " + warning.message;
            member.result.diagnostics = {warning};
            return nullptr;
        }
    }

    static void limit_by_drawing(ImagePlan& plan, Tester& tester) {
        plan.users.push_back(&tester);
        if (!plan.faults.empty()) return;
        if (const std::string reason = why_left_alone(plan.source); !reason.empty())
            plan.limit_to(Treatment::none, reason);
        if (!tester.shows(plan.source.ref()))
            plan.limit_to(Treatment::lossless, "an effect that has it never shows it in this view");
        if (tester.look() == Look::gpu && read_metadata(plan.source.bytes()).is_colour_managed)
            plan.limit_to(Treatment::lossless,
                          "GPURenderer applies its colour profile, which Nebula does not draw");
    }

    void limit_treatments(const Member& member, Tester* tester) {
        if (has_errors(member.result.diagnostics)) return;
        const Document& document = member.input.document;
        const std::set<std::string> textures = texture_pointers(state_of(document).effect());
        for (const AssetRef& ref : images_in(document)) {
            ImagePlan& plan = plans_.at(ref);
            for (const std::string& pointer : document.assets().at(ref).pointers) {
                if (!textures.contains(pointer))
                    plan.limit_to(Treatment::none, "it is used as something other than a texture");
            }
            if (tester != nullptr) {
                limit_by_drawing(plan, *tester);
            } else if (member.input.quality == kLossless) {
                plan.limit_to(Treatment::lossless, "");
            } else {
                plan.limit_to(Treatment::none, "an effect that has it cannot be drawn");
            }
        }
    }

    static bool is_searched(const ImagePlan& plan) {
        return plan.treatment == Treatment::search && !plan.users.empty();
    }

    void settle_unsearched(const std::function<void()>& on_done) {
        for_each_plan([&](ImagePlan& plan) {
            if (is_searched(plan)) return;
            const Encoded file = plan.treatment == Treatment::lossless
                                     ? shrink_losslessly(plan.source, formats_, plan.limits)
                                     : Encoded{plan.source, {}};
            const bool is_held_back = plan.reason.empty() && !plan.users.empty();
            if (is_held_back) plan.reason = "an effect that has it must be lossless";
            plan.settle(file.asset, true, plan.reason.empty() ? file.note : plan.reason);
            on_done();
        });
    }

    SearchedTexture to_search(const ImagePlan& plan) const {
        const AssetRef& ref = plan.source.ref();
        const auto lets_shrink = [&](std::uint32_t divisor) {
            return std::all_of(plan.users.begin(), plan.users.end(),
                               [&](const Tester* user) { return user->lets_shrink(ref, divisor); });
        };
        return {{plan.source, originals_.at(ref), lets_shrink, formats_, plan.limits}, plan.users};
    }

    void settle_searched(const std::function<void()>& on_done) {
        SearchedTextures textures;
        Replacements settled;
        for (const auto& [ref, plan] : plans_) {
            if (plan.change) settled.emplace(ref, plan.change->after.asset);
            if (!plan.change) textures.emplace(ref, to_search(plan));
        }
        std::vector<Tester*> testers;
        for (const auto& tester : testers_) {
            if (tester) testers.push_back(tester.get());
        }
        search(textures, testers, settled, originals_, on_done, threads_);
        for (const auto& [ref, texture] : textures) {
            const Candidate& chosen = texture.chosen.value();
            plans_.at(ref).settle(
                chosen.file.asset, chosen.is_lossless,
                chosen.is_lossless ? "nothing smaller keeps the quality" : chosen.file.note);
        }
    }

    void conclude(const Member& member, const Tester* tester) const {
        Optimized& result = member.result;
        if (has_errors(result.diagnostics)) return;
        Replacements replacements;
        for (const AssetRef& ref : images_in(member.input.document)) {
            result.textures.push_back(plans_.at(ref).change.value());
            replacements.emplace(ref, result.textures.back().after.asset);
        }
        result.document = with_textures(member.input.document, replacements, member.input.viewing.target);
        if (tester != nullptr) result.judgement = tester->judgement();
    }

    std::span<const Member> members_;
    ImageFormats formats_;
    Threads& threads_;
    std::map<AssetRef, ImagePlan> plans_;
    TexelsByAsset originals_;
    std::vector<std::unique_ptr<Tester>> testers_;  // one for each member, or null
};

}  // namespace

std::vector<AssetRef> images_in(const Document& document) {
    const std::set<std::string> textures = texture_pointers(state_of(document).effect());
    std::vector<AssetRef> images;
    for (const auto& [ref, use] : document.assets()) {
        const auto is_texture = [&](const std::string& pointer) { return textures.contains(pointer); };
        if (media_type_of(use.asset).starts_with("image/") ||
            std::any_of(use.pointers.begin(), use.pointers.end(), is_texture))
            images.push_back(ref);
    }
    return images;
}

void optimize_group(std::span<const Member> members, const ImageFormats& formats,
                    const std::function<void()>& on_done, Threads& threads) {
    Group(members, formats, threads).optimize(on_done);
}

}  // namespace nebula::optimizing
