// A whole emitter kind that the library has never heard of.
#include <nlohmann/json.hpp>

#include "libnebula/runtime/effect_state.hpp"
#include "nebula/draw.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

constexpr std::array kRainFields{contracts::Field{"fall", contracts::FieldType::number, false, 1}};
constexpr contracts::Type kRain{"RainEmitter", kRainFields, "", true};

// One drop a step, which lives for a second and falls from the origin.
class RainDriver : public Driver {
public:
    explicit RainDriver(const EmitterSpec& spec) : spec_(spec) {}

    void step(Simulation& simulation) override {
        Node& node = simulation.node(spec_);
        Emitter& emitter = node.instances[0];
        simulation.emit(emitter, 1, {node.program.spawn}, emitter.origin);
        simulation.remove(emitter, simulation.advance(emitter));
    }

    bool may_emit() const override { return true; }

private:
    const EmitterSpec& spec_;
};

struct Rain : EmitterModel {
    void start(const RunSetup& setup) const override {
        Program program{.inertia = Inertia()};
        program.layout->set_constant(Channel::life, 1);
        program.layout->set_constant(Channel::b, 1);
        program.spawn.emplace_back([this](const Batch& batch, const Origin&) {
            std::fill_n(batch[Channel::vy], batch.count, fall);
        });
        add_lone_emitter(setup, std::move(program));
        setup.simulation.add_driver(*this, RainDriver(*this));
    }

    void add_sprites(Scene& scene) const override {
        const Texture* white = &scene.textures().image(std::nullopt, sprite.material, pointer);
        scene.add_sprite_painter(
            *this, [this, white](const Simulation& simulation, const Node& node, DrawItems& items) {
                Block sides;
                sides.fill(2);
                for_each_batch(simulation, node, [&](const Batch& batch) {
                    using enum Channel;
                    items.add({.count = batch.count,
                               .position = {batch[x], batch[y], batch[z]},
                               .width = sides.data(),
                               .height = nullptr,
                               .rotation = batch[rz],
                               .colour = {batch[r], batch[g], batch[b]},
                               .opacity = batch[alpha],
                               .material = &sprite.material,
                               .textures = {&white, 1}});
                });
            });
    }

    double fall = 0;
};

class RainKind : public Kind {
public:
    const contracts::Type& type() const override { return kRain; }
    std::string_view name() const override { return "rain"; }

    void read(const Json& json, const EmitterPlace& place, const Reading& reading) const override {
        const Fields fields(&json, place.pointer, kRain, reading.found);
        Rain& rain = reading.add<Rain>(place);
        rain.fall = fields.number("fall");
        rain.is_flat = true;
        rain.sprite.material = plain_material("Normal");
        rain.forecast = {
            .has_births = true, .emit_seconds = kEndless, .lineage_seconds = 1, .never_ends = true};
        finish_reading(fields, rain);
    }
};

Effect with_rain(const std::string& emitters) {
    static const RainKind rain;
    std::vector<const Kind*> kinds{&rain};
    kinds.insert(kinds.end(), built_in_kinds().begin(), built_in_kinds().end());
    return make_effect(read_document("{emitters: [" + emitters + "]}", MemoryResolver()), {}, kinds);
}

}  // namespace

TEST_CASE("a fourth kind steps beside the others, and is copied with them") {
    System system(with_rain("{kind: 'rain', fall: 16}, {kind: 'modules', spawn: [{type: 'RateSpawn', rate: "
                            "4, lifetime: 9}]}"),
                  {.dt = 0.25});
    system.step(2);
    System copy = system;
    copy.step(8);
    std::vector<double> heights;
    for (const Record& record : copy.records()) {
        if (record.emitter == "0") heights.push_back(record.y);
    }
    CHECK(heights == std::vector<double>{12, 8, 4});
    CHECK(copy.counts().particles == 3 + 10);
    CHECK(system.counts().particles == 2 + 2);
}

TEST_CASE("a fourth kind is drawn") {
    System system(with_rain("{kind: 'rain', fall: 16}"), {.dt = 0.25});
    system.step(10);
    const Image picture = rasterize(draw(system), {}, {32, 32});
    // A unit is a pixel and y is down, so the drops are squares of two pixels, 4, 8 and 12 below the middle.
    std::vector<std::uint8_t> expected;
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const bool is_drop = (x == 15 || x == 16) && y >= 19 && y <= 28 && (y + 1) % 4 < 2;
            expected.insert(expected.end(), {0, 0, is_drop ? std::uint8_t{255} : std::uint8_t{0}, 255});
        }
    }
    CHECK(picture.pixels == expected);
}

TEST_CASE("a fourth kind has the shared renderers and messages") {
    System system(with_rain("{kind: 'rain', fall: 16, renderers: [{type: 'trail'}]}"), {.dt = 0.25});
    system.step(10);
    CHECK(draw(system).strip_count() == 3);
    CHECK(draw(system).sprite_count() == 0);
    CHECK(failure_of([] { with_rain("{kind: 'rain', fall: 'fast'}"); }).pointer == "/emitters/0/fall");
    CHECK(failure_of([] { with_rain("{kind: 'rian'}"); }).message ==
          "there is no emitter kind \"rian\"; did you mean rain?");
}
