#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "libnebula/draw/painter.hpp"
#include "libnebula/draw/textures.hpp"
#include "libnebula/draw/view.hpp"
#include "nebula/draw.hpp"

namespace nebula {

// Holds an effect's textures, each decoded once, and the painters that turn its particles into things to
// draw. Once it is set up, threads may share it.
class Scene {
public:
    Scene(Textures textures, Look look, bool is_flat);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    // The run must have been started for this scene's look. The items point into the scene and the effect.
    void paint(const Simulation& simulation, DrawItems& items) const;
    // One emitter, without the shared painter.
    void paint(const Simulation& simulation, const Node& node, DrawItems& items) const;

    const Textures& textures() const { return textures_; }
    Look look() const { return look_; }
    // Of emitters that the look does not show as they were meant.
    const Diagnostics& warnings() const { return warnings_; }
    // Null when there is none.
    const SharedPainter* shared_painter() const { return shared_painter_.get(); }
    // Whether everything only adds light.
    bool is_additive() const { return is_additive_; }
    // Whether some sprite keeps its size on the screen at any distance.
    bool has_fixed_sizes() const { return has_fixed_sizes_; }
    // Whether every emitter is 2D.
    bool is_flat() const { return is_flat_; }
    // Where a 2D emitter's y points: see in_scene().
    double down() const { return is_flat_ ? 1 : -1; }
    // A flat scene is seen with y down and no perspective, and unless the camera says otherwise a unit is a
    // pixel.
    Camera lens(Camera camera, Size picture) const;

    // Setting up, one emitter after another in the order of their indices.

    Textures& textures() { return textures_; }
    // Starts an emitter, with the painters of its ribbons and trails.
    void add_emitter(const EmitterSpec& spec);
    void add_sprite_painter(const EmitterSpec& spec, Painter painter);
    // It is made at the first call. A scene has at most one, so every call must name the same class.
    template <typename Shared>
    Shared& shared_painter() {
        if (!shared_painter_) shared_painter_ = std::make_unique<Shared>(textures_.limits());
        return static_cast<Shared&>(*shared_painter_);
    }
    void warn(Diagnostic warning) { warnings_.push_back(std::move(warning)); }

private:
    Textures textures_;
    Look look_;
    bool is_flat_;
    std::vector<std::vector<Painter>> painters_;  // for each emitter
    std::unique_ptr<SharedPainter> shared_painter_;
    Diagnostics warnings_;
    bool is_additive_ = true;
    bool has_fixed_sizes_ = false;
};

}  // namespace nebula
