// What the page calls in each frame. apps/npm/src/player/core.ts is the other side.
#include <array>
#include <cstddef>

#include "apps/cli/diagnostics.hpp"
#include "apps/wasm/call.hpp"
#include "apps/wasm/player/run.hpp"

namespace nebula::wasm {
namespace {

// Fractions are passed through here, since JavaScript may allocate for one that is an argument.
std::array<double, 16> numbers;

Viewer listener;

DrawBuffers& buffers() {
    static DrawBuffers shared;
    return shared;
}

// The page reads these from memory.
static_assert(sizeof(DrawRecord) == 12 * 4 && sizeof(DrawCall) == 27 * 4 &&
              offsetof(DrawCall, textures) == 11 * 4);
static_assert(sizeof(SoundCue) == 6 * 8 && offsetof(SoundCue, delay) == 8);

Vec3 vector_at(std::size_t first) {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

// The eye, the target and up; then the height of the view, which with perspective is an angle; whether it is
// orthographic; and the aspect.
Viewer read_viewer() {
    Viewer viewer{
        .camera = {.eye = vector_at(0), .target = vector_at(3)}, .up = vector_at(6), .aspect = numbers[11]};
    if (numbers[10] != 0) {
        viewer.camera.ortho_height = numbers[9];
    } else {
        viewer.camera.fov = numbers[9];
    }
    return viewer;
}

// After a failure the page finds its diagnostics as it would those of a call.
template <typename Action>
bool attempt(const Action& action) {
    try {
        action();
        return true;
    } catch (const std::exception&) {
        Answer answer;
        answer.add_diagnostics(cli::diagnose_current_exception());
        answer.send();
        return false;
    }
}

}  // namespace

NEBULA_EXPORT_FUNCTION(double*, numbers)() {
    return numbers.data();
}

// Null after a failure.
NEBULA_EXPORT_FUNCTION(Run*, play)(const LoadedEffect* effect, double seed, bool carries_particles) {
    Run* run = nullptr;
    attempt([&] { run = new Run(*effect, static_cast<std::int64_t>(seed), carries_particles); });
    return run;
}

NEBULA_EXPORT_FUNCTION(void, freeRun)(Run* run) {
    delete run;
}

// The numbers are the position, the rotation, the scale, the rate, the speed, the tint, and the budget.
NEBULA_EXPORT_FUNCTION(bool, steer)(Run* run, bool jumps) {
    return attempt([&] {
        run->set_pose({vector_at(0), {numbers[3], numbers[4], numbers[5], numbers[6]}}, numbers[7], jumps);
        System& system = run->system();
        system.set_rate(numbers[8]);
        run->set_speed(numbers[9]);
        system.set_tint({numbers[10], numbers[11], numbers[12]});
        system.set_particle_budget(static_cast<std::uint64_t>(numbers[13]));
    });
}

// The first number is the time.
NEBULA_EXPORT_FUNCTION(bool, tick)(Run* run) {
    return attempt([&] { run->system().tick(numbers[0]); });
}

NEBULA_EXPORT_FUNCTION(bool, step)(Run* run, std::uint32_t count) {
    return attempt([&] { run->system().step(count); });
}

NEBULA_EXPORT_FUNCTION(bool, seek)(Run* run, double seconds) {
    return attempt([&] { run->system().seek(seconds); });
}

NEBULA_EXPORT_FUNCTION(void, burst)(Run* run, std::uint32_t count) {
    run->system().burst(count);
}

NEBULA_EXPORT_FUNCTION(void, stop)(Run* run) {
    run->system().stop();
}

NEBULA_EXPORT_FUNCTION(void, hide)(Run* run, std::uint32_t emitter, bool is_hidden) {
    run->hide(emitter, is_hidden);
}

NEBULA_EXPORT_FUNCTION(std::uint32_t, particles)(Run* run) {
    return static_cast<std::uint32_t>(run->system().counts().particles);
}

NEBULA_EXPORT_FUNCTION(double, time)(Run* run) {
    return run->system().time();
}

NEBULA_EXPORT_FUNCTION(bool, hasEnded)(Run* run) {
    return run->system().has_ended();
}

// The numbers are a viewer.
NEBULA_EXPORT(placeListener) {
    listener = read_viewer();
}

NEBULA_EXPORT_FUNCTION(void, listen)(Run* run) {
    run->set_listener(listener);
}

NEBULA_EXPORT_FUNCTION(std::size_t, cueCount)(Run* run) {
    return run->system().cues().size();
}

NEBULA_EXPORT_FUNCTION(const SoundCue*, cues)(Run* run) {
    return run->system().cues().data();
}

// The numbers are a viewer.
NEBULA_EXPORT_FUNCTION(void, beginDrawing)(bool is_target_opaque) {
    buffers().begin(read_viewer().camera, is_target_opaque);
}

NEBULA_EXPORT_FUNCTION(bool, draw)(Run* run) {
    return attempt([&] { buffers().add(run->system(), run->staging()); });
}

NEBULA_EXPORT_FUNCTION(bool, finishDrawing)() {
    return attempt([] { buffers().finish(); });
}

NEBULA_EXPORT_FUNCTION(std::size_t, callCount)() {
    return buffers().calls().size();
}

NEBULA_EXPORT_FUNCTION(const DrawCall*, calls)() {
    return buffers().calls().data();
}

NEBULA_EXPORT_FUNCTION(const DrawRecord*, records)() {
    return buffers().records().data();
}

}  // namespace nebula::wasm
