#include <nlohmann/json.hpp>

#include "libnebula/effect/css_colour.hpp"
#include "libnebula/effect/distribution.hpp"
#include "libnebula/effect/renderers.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a wrong field is reported at its pointer, and reads as its default") {
    const Json json = parse("{spring: '2', x: 4}");
    Diagnostics found;
    const Fields fields(&json, "/here", contracts::kSpring, found);
    CHECK(fields.number("x") == 4);
    CHECK(fields.number("spring") == 0.1);
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == "wrong-type");
    CHECK(found[0].pointer == "/here/spring");
}

TEST_CASE("an unknown choice is an error in our types, and nothing in three-nebula's") {
    const Json json = parse("{blendMode: 'Aditive', orphanPolicy: 'kil'}");
    Diagnostics found;
    CHECK(Fields(&json, "", contracts::kModulesEmitter, found).choice("blendMode") == "Normal");
    CHECK(found.back().message == "there is no blendMode \"Aditive\"; did you mean Additive?");
    const Fields stock(&json, "", contracts::kEmitter, found);
    found.clear();
    CHECK(stock.choice("orphanPolicy", {{"kill", 1}, {"detach", 2}}, 3) == 3);
    CHECK(found.empty());
}

TEST_CASE("a range is a number, a Constant or a Range") {
    const auto ends = [](const std::string& value) {
        const Json json = parse("{rate: " + value + "}");
        Diagnostics found;
        const Range range = read_range({&json, "", contracts::kRateSpawn, found}, "rate");
        CHECK(found.empty());
        return std::pair(range.from, range.to);
    };
    CHECK(ends("3") == std::pair(3.0, 3.0));
    CHECK(ends("{type: 'Constant', value: 5}") == std::pair(5.0, 5.0));
    CHECK(ends("{type: 'Range', min: 1, max: 2}") == std::pair(1.0, 2.0));
}

TEST_CASE("a list of renderers with no sprite turns sprites off") {
    const Json json = parse("{renderers: [{type: 'trail', trailLength: 5}, {type: 'ribbon', width: 3}]}");
    Diagnostics found;
    EmitterSpec spec;
    read_renderers({&json, "", contracts::kModulesEmitter, found}, spec);
    CHECK_FALSE(spec.draws_sprites);
    REQUIRE(spec.strips.size() == 2);
    CHECK(spec.strips[0].tail.value().samples == 5);
    CHECK_FALSE(spec.strips[1].tail.has_value());
    CHECK(spec.strips[1].width == 3);
}

TEST_CASE("CSS colours are read in each of their forms") {
    for (const char* magenta :
         {"#f0f", "#FF00ff", "rgb(255, 0, 255)", "rgb(100%, 0%, 100%)", "hsl(300, 100%, 50%)", "magenta"}) {
        CAPTURE(magenta);
        const Rgb colour = parse_css_colour(magenta).value();
        CHECK(colour.r == doctest::Approx(1));
        CHECK(colour.g == doctest::Approx(0));
        CHECK(colour.b == doctest::Approx(1));
    }
    CHECK_FALSE(parse_css_colour("#ff").has_value());
}

TEST_CASE("numbers become 32-bit integers as in JavaScript") {
    CHECK(to_int32(0x1p32 + 5.9) == 5);
    CHECK(to_int32(0x1p31) == INT32_MIN);
    CHECK(to_int32(-1.5) == -1);
    CHECK(to_int32(kEndless) == 0);
}
