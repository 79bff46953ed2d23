// nebula.config.json: a project's settings, for all of its effects or for those that match a glob.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/camera.hpp"
#include "nebula/credit.hpp"
#include "nebula/diagnostic.hpp"
#include "nebula/draw.hpp"
#include "nebula/image.hpp"
#include "nebula/target.hpp"
#include "nebula/variant.hpp"

namespace nebula {

enum class Direction : std::uint8_t;  // nebula/bake.hpp
enum class Framing : std::uint8_t;    // likewise

struct Config {
    // The most that one effect may use. None is no limit.
    struct Budgets {
        std::optional<double> peak_particles;
        std::optional<double> asset_bytes;
        std::optional<double> texture_size;
        std::optional<double> overdraw;
    };

    // The key "camera", as the two members of PictureOptions that have these names.
    struct View {
        Camera camera;
        Framing framing{};  // as_given when it is placed, aimed or has a height
    };

    // The time that a flipbook covers, as in SpanOptions.
    struct Span {
        std::optional<double> start;
        std::optional<std::uint32_t> frames;
        std::optional<double> fps;
        std::optional<double> duration;
        bool loop = false;
        bool has_loop = false;  // the key is there, and not just false by default
    };

    struct Section;

    std::filesystem::path file;  // where it was read from; empty when there is none
    Budgets budgets;
    std::vector<std::filesystem::path> asset_roots;
    std::optional<std::string> target;                      // a release of three-nebula
    std::map<std::string, std::optional<Severity>> grades;  // by diagnostic code; none mutes it
    std::optional<int> three;                               // a release of three.js; 150 is r150
    std::optional<Look> look;
    // The target is "auto", so `target` is empty until a program that can read the project's packages fills
    // it in, and `three` too unless that is set.
    bool is_target_auto = false;
    std::optional<View> view;
    std::optional<Span> span;
    std::optional<Size> size;          // of one frame
    std::vector<std::string> exclude;  // globs for what a search of a folder leaves out
    std::vector<Section> effects;      // in the order of the file. config_for() applies them
    std::optional<double> quality;     // that optimising must keep, in decibels; infinity is lossless
    Credits credits;
    std::vector<std::filesystem::path> credited_files;  // that were read for their hashes
    // The keys "view" and "fit", for an automatic camera.
    std::optional<Direction> direction;
    std::optional<double> fit;
    std::optional<Move> move;
    std::optional<std::vector<Variant>> variants;  // that are baked beside the effect itself
};

// An entry of "effects". Its settings have no file, asset roots, exclusions, credits or sections.
struct Config::Section {
    std::string glob;
    Config settings;
};

inline Target target_of(const Config& config) {
    return {config.target, config.three};
}

struct ConfigOptions {
    // Turns an entry of "assetRoots" into a folder, or throws Error to refuse it. With none, each is kept as
    // it was written. A config can come with a stranger's effect, so check an entry before you read from it.
    std::function<std::filesystem::path(const std::string& written)> find_asset_root;
    // Gives the hash of a file that "credits" names by its path, or throws Error to refuse it. With none,
    // only the credits that are given by hash are kept.
    std::function<AssetRef(const std::string& written)> hash_file;
};

// Reads a config's text, and touches no file. Throws Error, placed in `text`, at the first thing that is
// wrong.
Config read_config(std::string_view text, const ConfigOptions& options = {});

// The settings of the effect at `path`, which is relative to the config's folder and has / between its parts.
// Each section that matches is applied in turn, so the last one wins. The result has no sections.
Config config_for(const Config& config, std::string_view path);

// Gives `config` each setting of an effect that `overrides` has. Budgets and codes are replaced one by one,
// and any other setting as a whole.
void apply_overrides(Config& config, const Config& overrides);

// For settings that come from elsewhere. Each throws Error, with a suggestion where there is one, unless
// `name` is a diagnostic code, or a release of three-nebula such as 10.0.3.
void check_code_name(const std::string& name);
void check_release_name(const std::string& name);

// Sets the target to a release of three-nebula, or to "auto". Throws Error for anything else.
void set_target(Config& config, const std::string& name);

// A number of decibels from 20 to 80, or "lossless", which is infinity. Throws Error for anything else.
double read_quality(std::string_view text);

// A release of three.js, written as 150, r150 or 0.150.1. Throws Error for anything else.
int read_three_release(std::string_view name);

}  // namespace nebula
