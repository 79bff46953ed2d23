#include "libnebula/draw/strip_painter.hpp"

#include <algorithm>

#include "libnebula/sim/stepper.hpp"
#include "libnebula/sim/trails.hpp"

namespace nebula {
namespace {

void link(std::span<Sprite> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i].form = i == 0 ? Sprite::Form::strip_start : Sprite::Form::strip_next;
        points[i].along =
            static_cast<float>(i) / (points[i].tiles || i == 0 ? 1 : static_cast<float>(points.size() - 1));
    }
}

// Collects the points of one strip after another, at the end of a list.
class StripWriter {
public:
    StripWriter(const StripSpec& strip, const Texture& texture, bool is_only_ribbon, DrawList& list)
        : strip_(strip),
          texture_(texture),
          is_only_ribbon_(is_only_ribbon),
          list_(list),
          start_(list.size()) {}

    void add(Vec3 position, double width, Vec3 colour, double alpha) {
        // RibbonRenderer passes over close points, which would stack their light into a rib. A trail must
        // reach its particle however slow that is.
        const double least_gap = strip_.tail ? 1e-6 : 0.25;
        const Vec3 gap = list_.size() > start_ ? position - list_.back().position : Vec3{1, 0, 0};
        if (!is_finite(position) || !std::isfinite(width) || dot(gap, gap) < least_gap * least_gap) return;
        const auto order = static_cast<double>(start_);
        list_.push_back({.position = position,
                         .side = std::abs(width),
                         .colour = usable(colour),
                         .opacity = usable(alpha),
                         .material = &strip_.material,
                         .texture = &texture_,
                         .object_order = order,
                         .material_order = order,
                         .stretch = {width < 0 ? -1.0F : 1.0F, 1},
                         .tiles = strip_.tiles,
                         .is_only_ribbon = is_only_ribbon_});
    }

    void finish() {
        const std::span points(list_.begin() + static_cast<std::ptrdiff_t>(start_), list_.end());
        link(points);
        const auto shows = [&](const Sprite& point) {
            return point.opacity > 0 || strip_.material.blending == Material::Blending::off;
        };
        // A lone point may yet be joined to those of another layer.
        if ((points.size() < 2 && !is_only_ribbon_) || std::none_of(points.begin(), points.end(), shows))
            list_.resize(start_);
        start_ = list_.size();
    }

private:
    const StripSpec& strip_;
    const Texture& texture_;
    bool is_only_ribbon_;
    DrawList& list_;
    std::size_t start_;
};

double value_at(const modules::Curve& curve, double t) {
    const auto next = std::partition_point(curve.keys.begin() + 1, curve.keys.end() - 1,
                                           [&](modules::Curve::Key key) { return key.t < t; });
    const modules::Curve::Key last = *(next - 1);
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
void gather(const Node& node, std::size_t strip, const Batch& batch, std::size_t i,
            std::vector<Trails::Sample>& samples) {
    const Tail& tail = *node.spec.strips[strip]->tail;
    const double age = batch[Channel::age][i];
    samples.assign(1, {batch.vector(Channel::x, i), age});
    node.trails->read(strip, batch[Channel::trail][i], samples);
    if (samples[1].age == age) samples.erase(samples.begin() + 1);
    while (samples.size() > tail.samples || age - samples.back().age > tail.most_seconds) samples.pop_back();
}

}  // namespace

void join_ribbons(DrawList& layers) {
    // In the order of first sight, since addresses differ from run to run.
    std::vector<DrawList> ribbons;
    for (auto point = layers.rbegin(); point != layers.rend(); ++point) {
        if (!point->is_only_ribbon || point->form != Sprite::Form::strip_start) continue;
        auto ribbon = std::find_if(ribbons.begin(), ribbons.end(), [&](const DrawList& known) {
            return known[0].material == point->material;
        });
        if (ribbon == ribbons.end()) ribbon = ribbons.emplace(ribbon);
        const auto end = std::find_if(point.base(), layers.end(), [](const Sprite& next) {
            return next.form != Sprite::Form::strip_next;
        });
        ribbon->insert(ribbon->end(), point.base() - 1, end);
    }
    std::erase_if(layers, [](const Sprite& sprite) { return sprite.is_only_ribbon; });
    for (DrawList& ribbon : ribbons) {
        link(ribbon);
        layers.insert(layers.end(), ribbon.begin(), ribbon.end());
    }
}

Painter strip_painter(const EmitterSpec& spec, std::size_t index, double down, Textures& textures) {
    const StripSpec& strip = *spec.strips[index];
    const Texture& texture = textures.image(strip.texture, strip.material, strip.pointer + "/texture");
    return [&spec, &strip, &texture, index, down](const Node& node, double, DrawList& list) {
        StripWriter writer(strip, texture, !strip.tail && !node.is_child, list);
        std::vector<Trails::Sample> samples;
        for (const Emitter& emitter : node.instances) {
            for_each_batch(emitter, [&](const Batch& batch) {
                for (std::size_t i = 0; i < batch.count; ++i) {
                    const Head head = head_of(spec, strip, batch, i);
                    if (!strip.tail) {
                        writer.add(in_scene(spec, down, batch.vector(Channel::x, i)), head.width, head.colour,
                                   head.alpha);
                        continue;
                    }
                    gather(node, index, batch, i, samples);
                    for (Trails::Sample& sample : samples)
                        sample.position = in_scene(spec, down, sample.position);
                    add_tail(*strip.tail, head, samples, writer);
                }
            });
            writer.finish();
        }
    };
}

}  // namespace nebula
