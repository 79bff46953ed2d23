#include "libnebula/audio/voices.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/draw/painter.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula {
namespace {

// 0 for a particle that died in its first step, which no frame shows.
double gain_from_appearance(const Node& node, const Birth& birth, SoundSpec::GainFrom source) {
    if (source == SoundSpec::GainFrom::none) return 1;
    const Emitter& emitter = node.instances[birth.instance];
    const std::size_t index = emitter.index_of_spawn(birth.spawn);
    if (emitter.seed != birth.seed || index == emitter.particles.size() ||
        emitter.particles.value(Channel::spawn, index) != birth.spawn)
        return 0;
    Workspace workspace;
    Batch batch = emitter.particles.batch(index, workspace);
    batch.count = 1;
    for (const BatchFunction& fade : node.program.appearance) fade(batch);
    if (source == SoundSpec::GainFrom::alpha) return std::clamp(*batch[Channel::alpha], 0.0, 1.0);
    const std::optional<double>& full_radius = node.spec.full_radius;
    return full_radius ? *batch[Channel::radius] / *full_radius : std::abs(*batch[Channel::scale]);
}

// The particle's own stream is left alone, so sound never changes what is seen.
Random jitter_of(const Birth& birth, std::size_t stream) {
    SeedHash hash;
    hash.text("sound-").number(static_cast<std::int64_t>(stream)).next_part().number(birth.seed).next_part();
    return Random(hash.number(static_cast<std::int64_t>(birth.spawn)).value());
}

}  // namespace

Listener::Listener(const Camera& camera, Size picture)
    : camera_(camera),
      axes_(camera.eye - camera.target),
      half_width_(camera.ortho_height.value_or(2 * tan_of_half(camera.fov)) / 2 * picture.width /
                  picture.height) {
    if (camera.is_y_down) step_back_from_plane();
}

Listener::Listener(const Viewer& viewer, bool is_flat)
    : camera_(viewer.camera),
      axes_(camera_.eye - camera_.target, viewer.up),
      half_width_(camera_.ortho_height.value_or(2 * tan_of_half(camera_.fov)) / 2 * viewer.aspect) {
    camera_.is_y_down = false;
    if (is_flat) step_back_from_plane();
}

// A flat scene has no depth, so it is heard from where the usual lens would see as much of it.
void Listener::step_back_from_plane() {
    if (!camera_.ortho_height) return;
    camera_.eye = camera_.target + axes_.back * (*camera_.ortho_height / 2 / tan_of_half(Camera().fov));
}

Vec3 Listener::place(const EmitterSpec& emitter, const Birth& birth) const {
    return in_scene(emitter, camera_.is_y_down ? 1 : -1, birth.position, birth.lift);
}

double Listener::gain_at(Vec3 place, const SoundSpec& sound) const {
    const double reference =
        sound.reference_distance > 0 ? sound.reference_distance : length(camera_.target - camera_.eye);
    const double beyond = std::max(length(place - camera_.eye) - reference, 0.0);
    return reference / (reference + sound.rolloff * beyond);
}

double Listener::pan_at(Vec3 place) const {
    const Vec3 offset = place - camera_.eye;
    const double across = dot(offset, axes_.right);
    const double edge = half_width_ * (camera_.ortho_height ? 1 : std::abs(dot(offset, axes_.back)));
    return across == 0 ? 0 : across / std::max(edge, std::abs(across));
}

std::optional<Voice> voice_of(const Node& node, const Birth& birth, std::int64_t onset, const SoundSpec& spec,
                              std::size_t stream, SoundLength sound, const Listener& listener) {
    Random random = jitter_of(birth, stream);
    if (random.next() >= spec.probability) return std::nullopt;
    const double speed = sound.rate / kMixRate * exact::pow(2, spec.detune_cents.at(random.next()) / 1200);
    const double offset = std::round(spec.start_offset_ms.at(random.next()) / 1000 * sound.rate);
    const double frames = std::ceil((sound.frames - offset) / speed);
    const Vec3 place = listener.place(node.spec, birth);
    const double gain =
        spec.volume * gain_from_appearance(node, birth, spec.gain_from) * listener.gain_at(place, spec);
    const double pan = listener.pan_at(place) * spec.panning;
    if (frames < 1 || gain <= 0 || !std::isfinite(gain + pan)) return std::nullopt;
    return Voice{nullptr, onset, static_cast<std::int64_t>(frames), offset, speed, gain, pan};
}

}  // namespace nebula
