// A program written against the seven headers of commit 4ca3209. It uses every public name in them.
// Usage: program STORED_FOLDER
#include <nebula/asset.hpp>
#include <nebula/bundle.hpp>
#include <nebula/diagnostic.hpp>
#include <nebula/limits.hpp>
#include <nebula/modules.hpp>
#include <nebula/resolver.hpp>
#include <nebula/system.hpp>

#include <cmath>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <iterator>
#include <type_traits>
#include <utility>

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace {

namespace fs = std::filesystem;

// From FIPS 180-2.
const std::string kHashOfAbc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
// From that commit's nebula-step --at 45.
const std::string kClassicDigest = "8a6c2e4e2cd38d2f28265321b27ab42e31443cbce890e98716ac9115c26a33d4";
const std::string kModulesDigest = "2dc2b172bff79ab04ffab69c798c6dd1400fc5f9700736142660e5ddf215f22c";
const std::string kLempoDigest = "12f92d9a3521952ec2547c965ce93884fc58c290f4f31e78756a401e40d0efe4";

int failures = 0;

void expect(bool holds, const char* text, int line) {
    if (holds) return;
    std::cerr << "program.cpp:" << line << ": " << text << '\n';
    ++failures;
}

std::string read(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

template <typename Action>
nebula::Diagnostic failure_of(Action action) {
    try {
        action();
    } catch (const nebula::Error& error) {
        return error.diagnostics().at(0);
    }
    return {};
}

std::string digest_at_45(const std::string& text, const nebula::AssetResolver& assets,
                         const nebula::SystemOptions& options = {}) {
    nebula::System system = nebula::System::load(text, assets, options);
    system.step(45);
    return system.digest();
}

// It overrides only what it must, and gives the same bytes for any ref.
class OneAsset : public nebula::AssetResolver {
public:
    bool has(const nebula::AssetRef& /*ref*/) const override { return true; }

protected:
    std::optional<nebula::Asset> find(const nebula::AssetRef& /*ref*/) const override {
        return nebula::Asset("abc");
    }
};

class NamedAssets : public nebula::MemoryResolver {
public:
    bool has(const nebula::AssetRef& ref) const override { return MemoryResolver::has(ref); }
    std::optional<nebula::Asset> resolve_path(std::string_view path) const override {
        return path == "abc.png" ? nebula::Asset("abc") : AssetResolver::resolve_path(path);
    }
    std::vector<std::string> places() const override { return {"the table"}; }

protected:
    std::optional<nebula::Asset> find(const nebula::AssetRef& ref) const override {
        return MemoryResolver::find(ref);
    }
};

class FixedSettings : public nebula::ModuleSettings {
public:
    double number(std::string_view /*key*/, std::optional<double> fallback) const override {
        return fallback.value_or(5);
    }
    std::string text(std::string_view /*key*/, std::optional<std::string> fallback) const override {
        return fallback.value_or("fixed");
    }
    std::string json() const override { return "{}"; }
};

void use_assets() {
    const nebula::AssetRef ref = nebula::AssetRef::of("abc");
    EXPECT(ref.hex() == kHashOfAbc && ref.text() == "sha256:" + kHashOfAbc);
    EXPECT(nebula::AssetRef::parse(ref.text()) == ref && nebula::AssetRef::from_hex(kHashOfAbc) == ref);
    EXPECT(!nebula::AssetRef::parse("sha256:abc") && !nebula::AssetRef::from_hex("abc"));
    // The hash of no bytes begins with e3.
    EXPECT(ref != nebula::AssetRef::of("") && ref < nebula::AssetRef::of(""));

    const nebula::Asset asset("abc", "text/plain");
    const nebula::Asset copy = asset;
    EXPECT(asset.ref() == ref && asset.bytes() == "abc" && asset.declared_type() == "text/plain");
    EXPECT(copy.bytes().data() == asset.bytes().data() && nebula::Asset("abc").declared_type().empty());
}

void use_diagnostics() {
    const nebula::Diagnostic listed{"a", nebula::Severity::warning, "b", "c", "/d", 1, 2, "e", 3};
    const nebula::Diagnostic named{.code = "a", .severity = nebula::Severity::info, .message = "b", .fix = "c",
                                   .pointer = "/d", .line = 1, .column = 2, .excerpt = "e", .excerpt_column = 3};
    for (const nebula::Diagnostic& one : nebula::Diagnostics{listed, named}) {
        EXPECT(one.code == "a" && one.message == "b" && one.fix == "c" && one.pointer == "/d");
        EXPECT(one.line == 1 && one.column == 2 && one.excerpt == "e" && one.excerpt_column == 3);
    }
    static_assert(std::is_same_v<nebula::Diagnostics, std::vector<nebula::Diagnostic>>);
    static_assert(static_cast<int>(nebula::Severity::warning) == 1 && static_cast<int>(nebula::Severity::info) == 2);

    const nebula::Diagnostic mine{.code = "mine", .message = "it broke"};
    const nebula::Error error(mine);
    const std::exception& base = error;
    EXPECT(mine.severity == nebula::Severity::error && std::string(base.what()).find("it broke") != std::string::npos);
    EXPECT(nebula::Error(nebula::Diagnostics{listed, mine}).diagnostics().size() == 2);

    const auto found = failure_of([] { nebula::System::load("{\n\"emitters\": ]}", nebula::MemoryResolver()); });
    EXPECT(found.code == "syntax" && found.line == 2 && found.column == 13);
}

void use_limits() {
    const nebula::Limits listed{1, 2, 3, 4, 5, 6, 7};
    const nebula::Limits named{.document_bytes = 1, .nesting = 2, .assets = 3, .asset_bytes = 4,
                               .bundle_bytes = 5, .texture_size = 6, .particles = 7};
    for (const nebula::Limits& one : {listed, named}) {
        EXPECT(one.document_bytes == 1 && one.nesting == 2 && one.assets == 3 && one.asset_bytes == 4);
        EXPECT(one.bundle_bytes == 5 && one.texture_size == 6 && one.particles == 7);
    }
}

void use_own_resolvers() {
    const nebula::Asset abc("abc");
    const nebula::AssetRef other = nebula::AssetRef::of("other");
    const OneAsset one;
    EXPECT(one.resolve(abc.ref()).value().bytes() == "abc" && !one.resolve_path("abc.png") && one.places().empty());
    EXPECT(failure_of([&] { one.resolve(other); }).code == "hash-mismatch");

    const auto named = std::make_shared<NamedAssets>();
    named->add(abc);
    const nebula::ChainResolver chain({std::make_shared<nebula::MemoryResolver>(), named});
    EXPECT(chain.has(abc.ref()) && !chain.has(other) && chain.resolve(abc.ref()) && !chain.resolve(other));
    EXPECT(chain.resolve_path("abc.png") && !chain.resolve_path("x.png") && chain.places().back() == "the table");
}

void use_folders(const fs::path& stored) {
    const nebula::AssetRef chime = nebula::AssetRef::of(read(stored / "public/chime.flac"));
    const nebula::DirectoryResolver unpacked(stored / "unpacked");
    EXPECT(unpacked.has(chime) && unpacked.resolve(chime) && !unpacked.places().empty());
    EXPECT(digest_at_45(read(stored / "refs/system.json"), nebula::DirectoryResolver(stored / "refs")) ==
           kClassicDigest);

    nebula::DirectoryResolver rooted(stored / "effects", {stored / "public"}, nebula::Limits{});
    fs::path last_read;
    rooted.observe_reads([&](const fs::path& file) { last_read = file; });
    EXPECT(rooted.resolve_path("chime.flac").value().ref() == chime && last_read.filename() == "chime.flac");
    EXPECT(digest_at_45(read(stored / "effects/modules.json"), rooted) == kModulesDigest);
    EXPECT(digest_at_45(read(stored / "effects/lempo.json"), rooted) == kLempoDigest);
}

void use_bundles(const fs::path& stored) {
    const std::string zip = read(stored / "bundles/modules.nebula");
    for (const nebula::BundleResolver& bundle :
         {nebula::BundleResolver::from_zip(zip), nebula::BundleResolver::from_folder(stored / "unpacked")}) {
        const nebula::MemoryResolver& base = bundle;
        EXPECT(bundle.system().bytes() == read(stored / "unpacked/system.json"));
        EXPECT(bundle.manifest_text() == read(stored / "unpacked/manifest.json"));
        EXPECT(bundle.assets().size() == 1 && base.has(bundle.assets().at(0).ref()) && bundle.places().size() == 1);
        EXPECT(digest_at_45(std::string(bundle.system().bytes()), bundle) == kModulesDigest);
    }
    EXPECT(failure_of([&] { nebula::BundleResolver::from_zip(zip, {.asset_bytes = 9}); }).code == "limit-exceeded");
    EXPECT(failure_of([&] { nebula::BundleResolver::from_folder(stored / "unpacked", {.asset_bytes = 9}); }).code ==
           "limit-exceeded");
}

void use_options(const std::string& text) {
    const nebula::MemoryResolver none;
    const nebula::ModuleRegistry registry;
    const nebula::SystemOptions listed{7, 0.02, 2, 45, nebula::Limits{}, &registry};
    const nebula::SystemOptions named{.seed = 7, .dt = 0.02, .threads = 2, .planned_steps = 45,
                                      .limits = {}, .modules = &registry};
    EXPECT(listed.seed == 7 && listed.dt == 0.02 && listed.threads == 2 && listed.planned_steps == 45);
    EXPECT(listed.limits.nesting == nebula::Limits{}.nesting && listed.modules == &registry);
    EXPECT(digest_at_45(text, none, listed) == digest_at_45(text, none, named));
    EXPECT(digest_at_45(text, none, {7}) != kClassicDigest && digest_at_45(text, none, {1}) == kClassicDigest);
    EXPECT(failure_of([&] { digest_at_45(text, none, {.limits = {.particles = 5}}); }).code == "limit-exceeded");
}

void use_system(const std::string& text) {
    static_assert(std::is_nothrow_move_constructible_v<nebula::System>);
    static_assert(std::is_nothrow_move_assignable_v<nebula::System>);
    nebula::System first = nebula::System::load(text, nebula::MemoryResolver());
    first.step();
    nebula::System system(std::move(first));
    system.step(44);
    EXPECT(system.steps() == 45 && std::abs(system.time() - 45 * 0.0167) < 1e-9 && !system.has_ended());
    EXPECT(system.digest() == kClassicDigest);

    const nebula::System& view = system;
    const nebula::Counts counts = view.counts();
    std::uint64_t visited = 0;
    view.for_each_record([&](const nebula::Record& record) { visited += record.emitter == "0" ? 1U : 0U; });
    EXPECT(visited > 0 && counts.particles == visited && view.records().size() == visited);

    system.reset();
    EXPECT(system.steps() == 0 && system.records().empty());
    system.seek(1);
    system.seek(45 * 0.0167);
    EXPECT(system.digest() == kClassicDigest && system.tick(0.04) == 2 && system.tick(60) == 6);
    system.set_time_scale(0);
    EXPECT(system.tick(1) == 0);

    system = nebula::System::load(R"({"emitters": [{"kind": "modules", "texture": "absent.png"}]})",
                                  nebula::MemoryResolver());
    const nebula::Diagnostics warnings = view.warnings();
    EXPECT(!warnings.empty() && warnings.front().code == "asset-missing");
}

void use_records() {
    const nebula::Record listed{"0", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};
    const nebula::Record named{.emitter = "0", .instance = 1, .spawn = 2, .x = 3, .y = 4, .z = 5, .vx = 6, .vy = 7,
                               .vz = 8, .rx = 9, .ry = 10, .rz = 11, .r = 12, .g = 13, .b = 14, .alpha = 15,
                               .scale = 16, .radius = 17, .mass = 18, .age = 19, .life = 20, .frame = 21};
    for (const nebula::Record& one : {listed, named}) {
        EXPECT(one.emitter == "0" && one.instance == 1 && one.spawn == 2);
        double expected = 3;
        for (const double value : {one.x, one.y, one.z, one.vx, one.vy, one.vz, one.rx, one.ry, one.rz, one.r, one.g,
                                   one.b, one.alpha, one.scale, one.radius, one.mass, one.age, one.life, one.frame})
            EXPECT(value == expected++);
    }
    const nebula::Counts counted{.particles = 1, .peak_particles = 2, .instances = 3, .pool_hits = 4, .pool_misses = 5};
    for (const nebula::Counts& one : {nebula::Counts{1, 2, 3, 4, 5}, counted}) {
        EXPECT(one.particles == 1 && one.peak_particles == 2 && one.instances == 3);
        EXPECT(one.pool_hits == 4 && one.pool_misses == 5);
    }
}

// A renderer describes these offsets to its GPU.
static_assert(sizeof(nebula::Instance) == 40 && offsetof(nebula::Instance, position) == 0 &&
              offsetof(nebula::Instance, scale) == 8 && offsetof(nebula::Instance, rotation) == 16 &&
              offsetof(nebula::Instance, colour) == 20 && offsetof(nebula::Instance, uv_min) == 24 &&
              offsetof(nebula::Instance, uv_max) == 32);

void use_instances() {
    const nebula::Instance instances[] = {
        {{1, 2}, {3, 4}, 5, {6, 7, 8, 9}, {0, 0}, {1, 1}},
        {.position = {1, 2}, .scale = {3, 4}, .rotation = 5, .colour = {6, 7, 8, 9}, .uv_min = {}, .uv_max = {1, 1}}};
    const nebula::InstanceBuffer listed{"0", "id", "Normal", nullptr, instances};
    const nebula::InstanceBuffer named{.emitter = "0", .id = "id", .blend_mode = "Normal", .texture = nullptr,
                                       .instances = instances};
    for (const nebula::InstanceBuffer& one : {listed, named}) {
        EXPECT(one.emitter == "0" && one.id == "id" && one.blend_mode == "Normal" && one.texture == nullptr);
        EXPECT(one.instances.size() == 2 && one.instances[0].colour == one.instances[1].colour);
    }
}

nebula::CustomSpawn make_once(const nebula::ModuleSettings& settings) {
    EXPECT(settings.text("label") == "pair" && settings.text("absent", "plain") == "plain");
    EXPECT(settings.number("absent", 4) == 4 && settings.json().find("\"label\"") != std::string::npos);
    EXPECT(failure_of([&] { settings.number("label"); }).pointer == "/emitters/0/spawn/0/label");
    auto count = [left = static_cast<std::size_t>(settings.number("many"))](double /*dt*/) mutable {
        return std::exchange(left, 0);
    };
    const auto set_up = [](const nebula::Particles& born) {
        for (std::size_t i = 0; i < born.size(); ++i) {
            EXPECT(born.random(i) >= 0 && born.random(i) < 1 && born.age[i] == 0 && born.frame[i] == 0);
            born.x[i] = 1, born.y[i] = 2, born.vx[i] = 0, born.vy[i] = 0, born.scale_x[i] = 3, born.scale_y[i] = 4;
            born.rotation[i] = 90, born.rotation_speed[i] = 0, born.life[i] = 1;
            born.r[i] = 1, born.g[i] = 0, born.b[i] = 0, born.alpha[i] = 1;
        }
    };
    return {.count = count, .set_up = set_up};
}

nebula::CustomUpdate make_lift(const nebula::ModuleSettings& settings) {
    return [height = settings.number("y")](const nebula::Particles& particles, double /*dt*/, double time) {
        for (double& y : particles.y) y = height * time;
    };
}

void use_own_modules() {
    std::size_t deaths = 0;
    const nebula::ModuleRegistry::Factories<nebula::CustomDeath> counters{
        {"Count", [&](const nebula::ModuleSettings& /*settings*/) -> nebula::CustomDeath {
             return [&](const nebula::Particles& dying) { deaths += dying.size(); };
         }}};
    const nebula::ModuleRegistry listed{{{"Once", make_once}}, {{"Lift", make_lift}}, counters};
    const nebula::ModuleRegistry registry{.spawn = listed.spawn, .update = listed.update, .death = listed.death};
    nebula::System system = nebula::System::load(
        R"({"emitters": [{"kind": "modules", "id": "mine", "blendMode": "Additive",
            "spawn": [{"type": "Once", "many": 2, "label": "pair"}],
            "update": [{"type": "Lift", "y": 8}], "death": [{"type": "Count"}]}]})",
        nebula::MemoryResolver(), {.dt = 0.25, .modules = &registry});
    system.step(2);
    int buffers = 0;
    system.for_each_instance_buffer([&](const nebula::InstanceBuffer& buffer) {
        ++buffers;
        EXPECT(buffer.emitter == "0" && buffer.id == "mine" && buffer.blend_mode == "Additive" && !buffer.texture);
        EXPECT(buffer.instances.size() == 2);
        for (const nebula::Instance& one : buffer.instances) {
            EXPECT(one.position == std::array<float, 2>{1, 4} && one.scale == std::array<float, 2>{3, 4});
            EXPECT(one.rotation == 90 && one.colour == std::array<std::uint8_t, 4>{255, 0, 0, 255});
            EXPECT(one.uv_min == std::array<float, 2>{0, 0} && one.uv_max == std::array<float, 2>{1, 1});
        }
    });
    system.step(4);
    EXPECT(buffers == 1 && deaths == 2);
}

// As a program tests a module of its own, with no system.
void use_modules_alone() {
    const FixedSettings fixed;
    const nebula::ModuleSettings& settings = fixed;
    EXPECT(settings.number("y") == 5 && settings.text("name") == "fixed" && settings.json() == "{}");

    std::array<double, 2> streams{1, 2};
    std::array<double, 2> heights{};
    nebula::Particles particles{std::span<double>(streams)};
    particles.y = heights;
    make_lift(settings)(particles, 0.5, 2);
    EXPECT(particles.size() == 2 && heights[1] == 10 && particles.random(0) != particles.random(0));

    const nebula::CustomSpawn spawn{[](double dt) { return static_cast<std::size_t>(dt * 10); }, nullptr};
    EXPECT(spawn.count(0.5) == 5 && !spawn.set_up);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const fs::path stored = argv[1];
    try {
        use_assets();
        use_diagnostics();
        use_limits();
        use_own_resolvers();
        use_folders(stored);
        use_bundles(stored);
        use_options(read(stored / "effects/classic.js"));
        use_system(read(stored / "effects/classic.js"));
        use_records();
        use_instances();
        use_own_modules();
        use_modules_alone();
    } catch (const std::exception& error) {
        std::cerr << "unexpected: " << error.what() << '\n';
        return 1;
    }
    return failures == 0 ? 0 : 1;
}
