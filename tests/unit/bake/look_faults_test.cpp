#include <string>
#include <vector>

#include "libnebula/codecs/png_writer.hpp"
#include "nebula/bake.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;

namespace {

Asset dot(std::uint8_t red) {
    return Asset(encode_png({1, 1, {red, 255, 255, 255}}, true));
}

// `count` particles at once, which turn by `degrees` a step.
std::string burst_of(int count, int degrees = 0, std::uint8_t red = 255) {
    const std::string number = std::to_string(count);
    return "{rate: {particlesMin: " + number + ", particlesMax: " + number + "}, totalEmitTimes: 1," +
           "initializers: [{type: 'Texture', properties: {texture: {$ref: '" + dot(red).ref().text() +
           "'}}}," + "{type: 'Life', properties: {min: 0.05}}]," +
           "behaviours: [{type: 'Color', properties: {colorA: '#ffffff'}}," +
           "{type: 'Rotate', properties: {x: 0, y: 0, z: " + std::to_string(degrees) + "}}]},";
}

using Pointers = std::vector<std::string>;

Pointers faults_of(const std::string& emitters, const SystemOptions& system = {.look = Look::gpu}) {
    MemoryResolver assets;
    assets.add(dot(255));
    assets.add(dot(0));
    Pointers pointers;
    const Effect effect(read_document("{version: 3, emitters: [" + emitters + "]}", assets));
    for (const Diagnostic& warning : prepare_drawing(effect, system)) {
        CHECK(warning.code == "gpu-look-fault");
        pointers.push_back(warning.pointer);
    }
    return pointers;
}

}  // namespace

TEST_CASE("the gpu look warns once of more than 2,500 particles, of all emitters together") {
    CHECK(faults_of(burst_of(1250) + burst_of(1250)).empty());
    CHECK(faults_of(burst_of(1250) + burst_of(1251)) == Pointers{"/emitters"});
    CHECK(faults_of(burst_of(2501), {}).empty());
}

TEST_CASE("the gpu look warns of an emitter that turns in an atlas of several tiles") {
    CHECK(faults_of(burst_of(2) + burst_of(2, 5)) == Pointers{"/emitters/1"});
    CHECK(faults_of(burst_of(2, 5)).empty());
    // An emitter that never gives birth adds no tile.
    CHECK(faults_of(burst_of(0) + burst_of(2, 5)).empty());
}

TEST_CASE("points that a release does not turn stay on their tile") {
    CHECK(faults_of(burst_of(2) + burst_of(2, 5), {.look = Look::gpu, .target = {"10.0.3"}}).empty());
}

TEST_CASE("the gpu look warns of the emitter whose texture is the 257th, unless the image is the same") {
    std::string emitters;
    for (int i = 0; i < 256; ++i) emitters += burst_of(1);
    // The browser steps the last emitter first, so the first is the one that gets another's tile.
    CHECK(faults_of(burst_of(1) + emitters).empty());
    CHECK(faults_of(burst_of(1, 0, 0) + emitters) == Pointers{"/emitters/0"});
}
