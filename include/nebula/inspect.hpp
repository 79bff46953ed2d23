// What an effect holds, what a run of it comes to, and how two effects differ.
//
// A pointer in a result is a JSON pointer into the migrated effect, without the editor's wrapper. Threads may
// inspect at the same time. A failure throws Error, with the warnings found so far before its cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "nebula/asset.hpp"
#include "nebula/bake.hpp"
#include "nebula/camera.hpp"
#include "nebula/effect.hpp"
#include "nebula/output.hpp"
#include "nebula/system.hpp"
#include "nebula/verify.hpp"
#include "nebula/viewing.hpp"

namespace nebula {

struct AssetSummary {
    AssetRef ref;
    std::string media_type;
    std::uint64_t bytes = 0;
    std::uint32_t width = 0, height = 0;  // 0 unless it is an image that decodes
    std::vector<std::string> pointers;    // each place that uses it
};

// The largest first.
std::vector<AssetSummary> survey_assets(const Document& document, const ImageCache& images = {});

// A place that names an asset by its hash, when the asset itself was not found.
struct AbsentUse {
    AssetRef ref;
    std::string pointer;
};

std::vector<AbsentUse> find_absent_uses(const Document& document);

// Adds up what a library of effects saves by storing each asset once. Use it from one thread at a time.
class Sharing {
public:
    struct Totals {
        std::size_t assets = 0;  // that are distinct
        std::size_t uses = 0;
        std::uint64_t embedded_bytes = 0;  // each use as base64, as the editor saves it
        std::uint64_t bundled_bytes = 0;   // once in each effect
        std::uint64_t shared_bytes = 0;    // once in all
    };
    struct Entry {
        AssetSummary asset;  // as the first effect uses it
        std::size_t effects = 0;
    };

    void add_effect(const std::vector<AssetSummary>& assets);

    const Totals& totals() const { return totals_; }
    // The assets that several effects use, the greatest saving first.
    std::vector<Entry> shared() const;

private:
    Totals totals_;
    std::map<AssetRef, Entry> entries_;
};

struct SurveyOptions {
    SystemOptions system;
    // A run is shorter when the effect ends, or is so heavy that it would take more than a few seconds.
    std::uint64_t most_steps = 600;
};

struct EmitterSurvey {
    std::string path;                // as in a Record
    std::size_t depth = 0;           // 0 at the top level
    std::string trigger;             // what starts a child: "spawn", "death" or "never"; otherwise empty
    std::vector<std::string> parts;  // the types of its enabled initializers, behaviours and modules
    std::uint64_t peak_particles = 0;
};

struct RunSurvey {
    std::vector<EmitterSurvey> emitters;  // parents before their children
    std::uint64_t peak_particles = 0;
    std::uint64_t steps = 0;
    bool has_ended = false;
};

// The tree of emitters, and how heavy each gets.
RunSurvey survey_run(const Effect& effect, const SurveyOptions& options = {});

// The longer side of each texture, in pixels, where a run draws it largest. For an atlas it is that of the
// whole at the scale of its frames. A texture that is never seen has no entry. Throws Error when the effect
// cannot be drawn.
std::map<AssetRef, double> survey_screen_sizes(const Effect& effect, const Viewing& viewing = {},
                                               std::int64_t seed = 1);

// Whose fields a dump holds. Lempo's cover only the Lempo emitters, so the effect must have one.
enum class RecordFormat : std::uint8_t { nebula, lempo };

struct SummaryOptions {
    SystemOptions system;
    std::vector<std::uint64_t> steps{60};  // at least one, and rising
    // If set, receives every particle at each of those steps, as a line of JSON. It is first called with no
    // bytes, which is the moment to open a file.
    ByteSink dump;
    RecordFormat dump_format = RecordFormat::nebula;
};

// But for the end, it covers the run up to the last of the listed steps.
struct RunSummary {
    struct Step {
        std::uint64_t step = 0;
        std::uint64_t particles = 0;
        std::string digest;
    };
    struct EmitterCounts {
        std::string path;
        std::uint64_t particles = 0, peak_particles = 0, births = 0;
    };
    struct Box {
        Vec3 least, most;
    };

    std::vector<Step> steps;
    std::vector<EmitterCounts> emitters;  // parents before their children
    Counts counts;
    std::optional<Box> bounds;  // of everywhere that a particle has been
    bool is_endless = false;
    std::optional<std::uint64_t> end_step;  // absent too when the end is further than was looked
    Diagnostics warnings;                   // without those of the effect and its document
};

// Runs to each listed step, and then a bounded way further, to find the end.
RunSummary summarize_run(const Effect& effect, const SummaryOptions& options = {});

struct ReviewOptions {
    VerifyOptions verify;
    PreviewOptions preview;
};

// What a gallery shows of an effect, however broken it is.
struct Review {
    Diagnostics findings;  // all that verify() finds, and why there is no preview if they do not tell
    std::optional<Preview> preview;
};

Review review(const Document& document, const ReviewOptions& options = {});

struct Change {
    enum class Kind : std::uint8_t { changed, added, removed, reordered };
    struct Value {
        std::string json;
        std::optional<AssetRef> asset;  // if the value is a ref
    };

    Kind kind = Kind::changed;
    std::string pointer;  // in the old effect for what is removed, otherwise in the new one
    std::string owner;    // the type of the initializer or behaviour that it lies in, if any
    std::optional<Value> before, after;
    // The same place in the words of the effect's author.
    std::string emitter{};       // its path, as in a Record; empty outside any emitter
    std::string emitter_name{};  // its name, or an id that is short enough to have been typed
    std::string subject{};       // such as "Force fy" or "rate particlesMax"; empty for a whole emitter
};

// The fields that differ. The forms and versions in which the two were saved do not count. Items of a list
// are matched up, so one that is inserted does not change those after it. The order of keys counts only in a
// zone, where it is data. Emitters are matched in order; find_differences() in nebula/compare.hpp also
// follows those that have moved.
std::vector<Change> find_changes(const Document& before, const Document& after);

// The first particle that differs.
struct Divergence {
    std::string emitter;
    std::uint32_t instance = 0;
    std::uint64_t spawn = 0;
    // Empty when one side lacks the particle. That side then has no value, and the other has 0.
    std::string field;
    std::optional<double> before, after;
};

struct MotionComparison {
    std::uint64_t steps = 0;  // that were compared; a divergence is in the last
    bool have_ended = false;
    std::optional<Divergence> divergence;
    // Why a side could not be read or run, placed in its own source. The fields above then say nothing.
    Diagnostics faults_before, faults_after;

    bool was_made() const { return faults_before.empty() && faults_after.empty(); }
};

// Steps both until their records differ or both end. An Error could not tell whose fault it holds, so faults
// are returned.
MotionComparison compare_motion(const Document& before, const Document& after,
                                const SurveyOptions& options = {});

}  // namespace nebula
