#include "libnebula/draw/strip_painter.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/draw/trails.hpp"

namespace nebula {
namespace {

// Spreads the texture along a strip, or repeats it from one cross-section to the next.
void map_texture(const Strip& strip, DrawItems& items) {
    for (std::size_t i = 1; i < strip.count; ++i) {
        items.sections[strip.first + i].along =
            static_cast<float>(i) / (strip.tiles ? 1 : static_cast<float>(strip.count - 1));
    }
}

// Collects the cross-sections of one strip after another.
class StripWriter {
public:
    StripWriter(const StripSpec& spec, const Texture& texture, bool is_only_ribbon, DrawItems& items)
        : spec_(spec), items_(items), strip_{items.sections.size(), 0,          &spec.material, &texture,
                                             items.on_top(),        spec.tiles, is_only_ribbon} {}

    void add(Vec3 position, double width, Vec3 colour, double alpha) {
        // RibbonRenderer passes over close points, which would stack their light into a rib. A trail must
        // reach its particle however slow that is.
        const double least_gap = spec_.tail ? 1e-6 : 0.25;
        const Vec3 gap = strip_.count > 0 ? position - items_.sections.back().position : Vec3{1, 0, 0};
        if (!is_finite(position) || !std::isfinite(width) || dot(gap, gap) < least_gap * least_gap) return;
        items_.sections.push_back({position, width, usable(colour), usable(alpha)});
        ++strip_.count;
    }

    void finish() {
        if (is_worth_keeping()) {
            map_texture(strip_, items_);
            items_.strips.push_back(strip_);
        } else {
            items_.sections.resize(strip_.first);
        }
        strip_.first = items_.sections.size();
        strip_.count = 0;
        strip_.order = items_.on_top();
    }

private:
    bool is_worth_keeping() const {
        // A lone point may yet be joined to those of another layer.
        if (strip_.count < 2 && !strip_.is_only_ribbon) return false;
        const std::span<const CrossSection> sections = items_.sections_of(strip_);
        return std::any_of(sections.begin(), sections.end(), [&](const CrossSection& section) {
            return section.opacity > 0 || spec_.material.blending == Material::Blending::off;
        });
    }

    const StripSpec& spec_;
    DrawItems& items_;
    Strip strip_;
};

double value_at(const Curve& curve, double t) {
    const auto next = std::partition_point(curve.keys.begin() + 1, curve.keys.end() - 1,
                                           [&](Curve::Key key) { return key.t < t; });
    const Curve::Key last = *(next - 1);
    return last.value + (next->value - last.value) * (t - last.t) / (next->t - last.t);
}

struct Head {
    double width;
    Vec3 colour;
    double alpha;
};

Head head_of(const EmitterSpec& spec, const StripSpec& strip, const Batch& batch, std::size_t i) {
    if (strip.tail && !strip.tail->follows_particle) return {strip.width, {1, 1, 1}, 1};
    const bool is_white = strip.tail && !spec.sprite.has_colour;
    return {strip.width * batch[Channel::scale][i], is_white ? Vec3{1, 1, 1} : batch.vector(Channel::r, i),
            batch[Channel::alpha][i]};
}

// `samples` start at the particle. A strip runs from its oldest point, as a ribbon does.
void add_tail(const Tail& tail, const Head& head, std::span<const Trails::Sample> samples,
              StripWriter& writer) {
    for (std::size_t i = samples.size(); samples.size() > 1 && i-- > 0;) {
        const double t = static_cast<double>(i) / static_cast<double>(samples.size() - 1);
        const auto tint = [&](std::size_t part) { return value_at(tail.tint[part], t); };
        writer.add(samples[i].position, head.width * value_at(tail.width, t),
                   {head.colour.x * tint(0), head.colour.y * tint(1), head.colour.z * tint(2)},
                   head.alpha * tint(3));
    }
    writer.finish();
}

// The particle itself, then what its ring has from before this step.
void gather(const Trails& trails, const EmitterSpec& spec, std::size_t strip, const Batch& batch,
            std::size_t i, std::vector<Trails::Sample>& samples) {
    const Tail& tail = *spec.strips[strip].tail;
    const double age = batch[Channel::age][i];
    samples.assign(1, {batch.vector(Channel::x, i), age});
    trails.read(spec, strip, batch[Channel::tag][i], samples);
    if (samples[1].age == age) samples.erase(samples.begin() + 1);
    while (samples.size() > tail.samples || age - samples.back().age > tail.most_seconds) samples.pop_back();
}

Painter ribbon_painter(const StripSpec& strip, const Texture& texture, double down) {
    return [&strip, &texture, down](const Simulation& simulation, const Node& node, DrawItems& items) {
        StripWriter writer(strip, texture, node.spec.depth == 0, items);
        for (const Emitter& emitter : node.instances) {
            for_each_particle(simulation, emitter, [&](const Batch& batch, std::size_t i) {
                const Head head = head_of(node.spec, strip, batch, i);
                writer.add(in_scene(node.spec, down, batch, i), head.width, head.colour, head.alpha);
            });
            writer.finish();
        }
    };
}

Painter trail_painter(std::size_t index, const Texture& texture, double down) {
    return [index, &texture, down](const Simulation& simulation, const Node& node, DrawItems& items) {
        const StripSpec& strip = node.spec.strips[index];
        const auto& trails = simulation.tracker<Trails>();
        StripWriter writer(strip, texture, false, items);
        std::vector<Trails::Sample>& samples = items.scratch.samples;
        for_each_particle(simulation, node, [&](const Batch& batch, std::size_t i) {
            gather(trails, node.spec, index, batch, i, samples);
            for (Trails::Sample& sample : samples)
                sample.position = in_scene(node.spec, down, sample.position, batch[Channel::lift][i]);
            add_tail(*strip.tail, head_of(node.spec, strip, batch, i), samples, writer);
        });
    };
}

// Adds one strip with the cross-sections of all the parts, and the settings of the first.
void add_joined(std::span<const Strip> parts, DrawItems& items) {
    Strip joined = parts.front();
    joined.first = items.sections.size();
    joined.order.sequence = items.size();
    for (const Strip& part : parts) {
        for (std::size_t i = 0; i < part.count; ++i) items.sections.push_back(items.sections[part.first + i]);
    }
    joined.count = items.sections.size() - joined.first;
    map_texture(joined, items);
    items.strips.push_back(joined);
}

}  // namespace

void paint_tail(const StripSpec& strip, const Texture& texture, std::span<const TrailSample> samples,
                DrawItems& items) {
    StripWriter writer(strip, texture, false, items);
    add_tail(*strip.tail, {strip.width, {1, 1, 1}, 1}, samples, writer);
}

void join_ribbons(DrawItems& layers) {
    // In the order of first sight, since the addresses of materials differ from run to run.
    std::vector<std::vector<Strip>> ribbons;
    for (auto part = layers.strips.rbegin(); part != layers.strips.rend(); ++part) {
        if (!part->is_only_ribbon) continue;
        auto ribbon = std::find_if(ribbons.begin(), ribbons.end(), [&](const std::vector<Strip>& known) {
            return known[0].material == part->material;
        });
        if (ribbon == ribbons.end()) ribbon = ribbons.emplace(ribbon);
        ribbon->push_back(*part);
    }
    std::erase_if(layers.strips, [](const Strip& strip) { return strip.is_only_ribbon; });
    for (const std::vector<Strip>& parts : ribbons) add_joined(parts, layers);
}

Painter strip_painter(const EmitterSpec& spec, std::size_t index, double down, Textures& textures) {
    const StripSpec& strip = spec.strips[index];
    const Texture& texture =
        textures.image(strip.texture, strip.material, strip.pointer + "/texture", std::nullopt, strip.tiles);
    return strip.tail ? trail_painter(index, texture, down) : ribbon_painter(strip, texture, down);
}

}  // namespace nebula
