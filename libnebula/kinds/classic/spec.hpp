#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/kinds/kind.hpp"

namespace nebula::classic {

struct Rate {
    Span count;
    Span interval;

    // How many particles an emission has, given its draw.
    double count_at(double unit) const;
    double fewest() const;
    double most() const;
};

// Adds its modules to a program, which it must outlive.
using Initializer = std::function<void(Program& program)>;

// Where the object that SpriteRenderer draws comes from.
enum class SpriteSource { default_square, initializer, foreign_body };

enum class Inherit { always, on_create, none };
enum class Trigger { spawn, death, never };

// An emitter as three-nebula understands it, with its defaults and quirks applied.
class ClassicEmitter : public EmitterModel {
public:
    void start(const RunSetup& setup) const override;
    void add_sprites(Scene& scene) const override;
    void add_gpu_look(Scene& scene) const override;
    void check_plan(const RunPlan& plan, Diagnostics& found) const override;
    void check(Diagnostics& found) const override;
    void check_trial(const TrialResult& trial, Diagnostics& found) const override;

    Rate rate;
    Vec3 position;
    Vec3 rotation;
    bool is_burst = false;
    double emit_seconds = kEndless;
    double life = kEndless;
    double damping = 0;
    Browser browser;
    std::vector<Initializer> initializers;  // the enabled ones, in the browser's order
    std::optional<Span> particle_life;      // from the first of them that sets it, which runs last
    std::vector<Behaviour> behaviours;
    std::vector<Behaviour> emitter_behaviours;
    SpriteSource sprite_source = SpriteSource::default_square;
    // Set where sprites do not turn with their particles: the rotation of the material.
    std::optional<double> fixed_rotation;
    // The browser adds it to its system once its textures have loaded, which is after those that have none.
    bool joins_late = false;

    const ClassicEmitter* parent = nullptr;
    Inherit inherit_position = Inherit::always;
    Inherit inherit_rotation = Inherit::none;
    Inherit inherit_scale = Inherit::none;
    bool dies_with_parent = false;
    Trigger trigger = Trigger::spawn;
    std::vector<const ClassicEmitter*> children;
};

// Reads an emitter with its children. `parent` is null at the top level.
const ClassicEmitter& read_emitter(const Json& json, const EmitterPlace& place, const ClassicEmitter* parent,
                                   const Reading& reading);
// Call this once the behaviours are read.
void read_initializers(const Fields& emitter, ClassicEmitter& spec);

}  // namespace nebula::classic
