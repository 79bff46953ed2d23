#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "apps/atlas/pages.hpp"
#include "apps/cli/baked.hpp"
#include "apps/cli/batch.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/tools.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

namespace fs = std::filesystem;

// Two effects of one name conflict as their first frames would if those were files.
const OutputRule kNaming{
    .suffix = "-0000", .clash = "have the frame", .clash_fix = "give the folder above both, or rename one"};

std::string name_of(const Input& input, const Variant& variant) {
    return with_variant(stem_of(input).generic_string(), variant);
}

double find_scale(const CommandLine& command, const CommonOptions& common, const AtlasFlags& flags,
                  std::size_t pages) {
    const auto fill = [&](Atlas& trial, double scale) {
        preview_inputs(common, kNaming, [&](const Input& input, const OpenedEffect& effect) {
            const std::vector<Variant> variants = variants_for(flags.variations, effect.config);
            const std::vector<Take> takes = takes_for(command, flags, effect, variants, scale);
            for (std::size_t i = 0; i < takes.size(); ++i) {
                try {
                    trial.add(name_of(input, variants[i]), takes[i].effect, takes[i].options);
                } catch (const Error&) {
                    continue;  // the real run reports it
                }
                trial.write_full_pages();
            }
        });
    };
    if (const std::optional<double> scale = find_scale_to_fit(flags.atlas, pages, fill)) return *scale;
    fail_usage("even tiny frames do not fit " + counted(pages, "page") +
               ": allow more or larger pages, or use fewer --frames");
}

class AtlasRun {
public:
    AtlasRun(const CommandLine& command, const AtlasFlags& flags)
        : command_(command),
          flags_(flags),
          files_(flags),
          atlas_(flags.atlas,
                 [this](const std::string& name, std::string_view bytes) { files_.add(name, bytes); }) {}

    ExitCode run(const CommonOptions& common) {
        Batch batch{"baked", kNaming};
        batch.keeps_order = true;
        batch.afterwards = [&](const std::vector<fs::path>&, Console& console) { return conclude(console); };
        batch.extend_json = [&](Json& report) { extend(report); };
        return run_batch(common, batch,
                         [&](const Job& job, OpenedEffect& effect, OutputFiles&, FileReport& report) {
                             bake(job.input, effect, report);
                         });
    }

private:
    void bake(const Input& input, const OpenedEffect& opened, FileReport& report) {
        report.output.clear();
        files_.protect(opened.sources);
        const std::vector<Variant> variants = variants_for(flags_.variations, opened.config);
        const std::vector<Take> takes =
            takes_for(command_, flags_, opened, variants, flags_.atlas.frame_scale);
        VariantFindings findings(report.diagnostics);
        Json flipbooks = Json::array();
        for (std::size_t i = 0; i < takes.size(); ++i) {
            const std::string name = name_of(input, variants[i]);
            Diagnostics found;
            const std::optional<Baked> baked = add(name, variants[i], takes[i], found);
            findings.add(variants[i], found);
            if (!baked) continue;
            report.details.push_back(name + ": " + describe_frames(*baked));
            flipbooks.push_back({{"name", name}, {"flipbook", to_json(*baked)}});
        }
        if (flipbooks.empty()) return;
        report.add_fields = [flipbooks](Json& file) {
            file.update(flipbooks.front());
            if (flipbooks.size() > 1) file["variants"] = flipbooks;
        };
    }

    // A variant that fails does not take the others with it.
    std::optional<Baked> add(const std::string& name, const Variant& variant, const Take& take,
                             Diagnostics& found) {
        found = take.effect.warnings();
        try {
            append(found, prepare_drawing(take.effect, take.options.system));
            Baked baked = atlas_.add(name, take.effect, take.options);
            append(found, baked.warnings);
            attempt_writing([&] { atlas_.write_full_pages(); });
            return baked;
        } catch (const Error& error) {
            append(found, blaming(variant, error));
            return std::nullopt;
        }
    }

    // A page that cannot be written is no effect's fault, and ends all writing.
    void attempt_writing(const std::function<void()>& write) {
        try {
            if (faults_.empty()) write();
        } catch (const Error& error) {
            faults_ = error.diagnostics();
        }
    }

    std::vector<FileReport> conclude(Console& console) {
        attempt_writing([&] {
            AtlasSummary summary = atlas_.finish();
            if (summary.pages.empty()) return;
            files_.commit();
            summary_ = std::move(summary);
        });
        if (summary_) print(*summary_, console);
        if (faults_.empty()) return {};
        console.result("no atlas was written");
        return {{(flags_.folder / flags_.atlas.name).string(), {}, faults_}};
    }

    void print(const AtlasSummary& summary, Console& console) const {
        if (flags_.atlas.frame_scale < 1)
            console.result(
                fmt::format("frames are at {:.0f}% of their size, to fit", 100 * flags_.atlas.frame_scale));
        console.result(fmt::format("{} ({} distinct) cover {:.0f}% of {}", counted(summary.frames, "frame"),
                                   summary.distinct_frames, 100 * summary.coverage,
                                   counted(summary.pages.size(), "page")));
        const std::vector<std::string> names(files_.paths().begin(), files_.paths().end());
        console.result(fmt::format("wrote {}: {}", join(names, ", "), byte_size(files_.bytes())));
        for (const fs::path& file : files_.left_over())
            console.note("note: " + file.string() +
                         " is from an earlier run, and may not match: give its --engine, or delete it");
    }

    void extend(Json& report) const {
        if (!summary_) return;
        Json pages = Json::array();
        for (const Size page : summary_->pages)
            pages.push_back({{"width", page.width}, {"height", page.height}});
        report["atlas"] = {{"files", std::vector<std::string>(files_.paths().begin(), files_.paths().end())},
                           {"pages", std::move(pages)},
                           {"frames", summary_->frames},
                           {"distinctFrames", summary_->distinct_frames},
                           {"coverage", summary_->coverage},
                           {"frameScale", flags_.atlas.frame_scale}};
    }

    const CommandLine& command_;
    const AtlasFlags& flags_;
    PageFiles files_;
    Atlas atlas_;
    Diagnostics faults_;
    std::optional<AtlasSummary> summary_;
};

}  // namespace

int nebula::cli::atlas_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-atlas", "Bakes effects into the pages of one atlas, for a game engine.",
         "  nebula-atlas effects/ -o out/fx               out/fx-0.png and out/fx-0.json, for PixiJS\n"
         "  nebula-atlas effects/ -o out/fx --engine phaser --image webp\n"
         "  nebula-atlas fire.json smoke.json -o out/fx@2x --size 320 --max-pages 1",
         "Effects (JSON, JS or TS data modules, Lempo files, bundles), or folders to search"});
    AtlasFlags flags;
    declare_atlas_flags(command, flags);
    return command.run(argc, argv, [&](CommonOptions common) {
        settle_atlas_flags(command, common, flags);
        common.open.document.missing_asset = Severity::error;
        if (flags.max_pages) flags.atlas.frame_scale = find_scale(command, common, flags, *flags.max_pages);
        return AtlasRun(command, flags).run(common);
    });
}
