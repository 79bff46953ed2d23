#include "libgpu/device_particles.hpp"

#include <fmt/core.h>

#include <utility>

#include "libgpu/ledger.hpp"
#include "libgpu/shader.hpp"
#include "libnebula/core/arithmetic.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/kinds/modules/channels.hpp"
#include "libnebula/kinds/modules/instance_buffer.hpp"

namespace nebula::gpu {
namespace {

using namespace modules;

// A dispatch may be only 65,535 workgroups wide, so it has rows.
constexpr std::uint32_t kWorkgroupsPerRow = 1024;

// A buffer of items. A copy has a buffer of its own, with the same contents.
template <typename Item>
class Array {
public:
    explicit Array(Device& device) : device_(device) {}
    Array(const Array& other) : device_(other.device_) {
        if (other.buffer_.handle) take_over(other.buffer_, other.buffer_.size);
    }
    Array(Array&& other) noexcept = default;

    const Buffer& buffer() const { return buffer_; }

    // It keeps what the array holds. Even an array that is not used must be bound, so none stays empty.
    void reserve(std::uint64_t count, std::uint64_t least = 256) {
        const std::uint64_t capacity = buffer_.size / sizeof(Item);
        if (buffer_.handle && count <= capacity) return;
        const std::uint64_t most = device_.adapter().most_buffer_bytes / sizeof(Item);
        const std::uint64_t roomy = std::min(std::max(2 * capacity, least), most);
        take_over(buffer_, std::max(count, roomy) * sizeof(Item));
    }

private:
    void take_over(const Buffer& contents, std::uint64_t size) {
        Buffer made = device_.allocate(size, Device::Use::storage);
        if (contents.handle) device_.copy(contents, made, 0, contents.size);
        buffer_ = std::move(made);
    }

    Device& device_;
    Buffer buffer_;
};

WgslRules compose_wgsl(const ModulesEmitter& emitter, double dt) {
    WgslComposer composer(dt);
    for (const Update& update : emitter.update) composer.add_block(rule_of(update)->wgsl(composer));
    return std::move(composer).finish();
}

class DeviceParticles : public RemoteParticles {
public:
    DeviceParticles(Device& device, const ModulesEmitter& emitter, std::shared_ptr<const Layout> layout,
                    double dt)
        : device_(device),
          spec_(emitter),
          layout_(std::move(layout)),
          dt_(dt),
          defers_appearance_(emitter.can_defer_appearance()),
          ledger_(dt) {
        WgslRules rules = compose_wgsl(emitter, dt);
        pipeline_ = device.compile(compose_shader(rules));
        for (const double speed : rules.clock_speeds) clocks_.push_back({speed});
        upload_tables(std::move(rules.tables));
        frame_ =
            device.allocate(sizeof(Frame) + (clocks_.size() + 1) * sizeof(WgslClock), Device::Use::uniform);
        reached_.reserve(1, 1);
    }

    void admit(const ParticleStore& newborns, const DeathEvent& parent) override {
        const std::uint32_t origin = parent.emitter != nullptr ? origin_of(parent) : kNoOrigin;
        Workspace workspace;
        for (std::size_t first = 0; first < newborns.size(); first += kBatchSize) {
            const Batch batch = newborns.batch(first, workspace);
            for (std::size_t i = 0; i < batch.count; ++i) waiting_.push_back(book(batch, i, origin));
        }
        if (ledger_.slots() <= most_particles_on(device_.adapter())) return;
        fail(codes::kGpuUnsupported,
             fmt::format("emitter {} has more than the {} particles that {} can hold", spec_.path,
                         most_particles_on(device_.adapter()), device_.adapter().name),
             fmt::format("lower its capacity, or use {} cpu", option_name("backend")), spec_.pointer);
    }

    std::size_t advance() override {
        for (ModuleClock& clock : clocks_) clock.time += dt_ * clock.speed;
        const std::uint32_t slots = ledger_.slots();
        deaths_ = ledger_.advance();
        if (slots > 0) dispatch(static_cast<std::uint32_t>(ledger_.steps()), slots);
        return deaths_;
    }

    Reach reach() override {
        Reached bits{};
        device_.read(reached_.buffer(), std::as_writable_bytes(std::span(&bits, 1)));
        Reach reach;
        if (bits.inverted_step_not_finite != 0) reach.first_step_not_finite = ~bits.inverted_step_not_finite;
        if (bits.most[0] == 0) return reach;
        reach.bounds = {
            {from_ordered_bits(~bits.inverted_least[0]), from_ordered_bits(~bits.inverted_least[1]), 0},
            {from_ordered_bits(bits.most[0]), from_ordered_bits(bits.most[1]), 0}};
        return reach;
    }

    void for_each_batch(const BatchFunction& visit) override {
        fetch();
        const std::span<const Ledger::Entry> living = ledger_.living();
        const auto workspace = std::make_unique<Workspace>();
        Batch batch;
        for (std::size_t i = 0; i < kChannelCount; ++i) {
            (*workspace)[i].fill(layout_->constant(static_cast<Channel>(i)));
            batch.columns[i] = (*workspace)[i].data();
        }
        for (; batch.first < living.size(); batch.first += kBatchSize) {
            batch.count = std::min(kBatchSize, living.size() - batch.first);
            for (std::size_t i = 0; i < batch.count; ++i) unpack(living[batch.first + i], batch, i);
            spec_.pose.show_rotation(batch);
            spec_.pose.play_frames(batch, nullptr);
            visit(batch);
        }
    }

    void fill_instances(std::vector<Instance>& instances) override {
        fetch();
        instances.clear();
        for (const Ledger::Entry& entry : ledger_.living())
            instances.push_back(fetched_instances_[entry.slot]);
    }

private:
    struct ModuleClock {
        double speed, time = 0;
    };

    void upload_tables(std::vector<float> tables) {
        first_corners_ = tables.size();
        for (std::size_t frame = 0; frame < std::max<std::size_t>(spec_.sheet.frames.size(), 1); ++frame) {
            for (const float part : frame_corners(spec_.sheet, static_cast<double>(frame)))
                tables.push_back(part);
        }
        tables_ = device_.allocate(std::span(tables).size_bytes(), Device::Use::storage);
        device_.write(tables_, std::as_bytes(std::span(tables)));
    }

    // A parent's last position reaches its children without leaving the device: the first of a step's births
    // from one emitter copies all of that emitter's death positions.
    std::uint32_t origin_of(const DeathEvent& parent) {
        const auto& parents = static_cast<const DeviceParticles&>(*parent.emitter);
        if (std::exchange(last_parents_, &parents) != &parents) {
            first_origin_ = origin_count_;
            origin_count_ += parents.deaths_;
            origins_.reserve(origin_count_);
            device_.copy(parents.death_positions_.buffer(), origins_.buffer(), first_origin_ * sizeof(Float2),
                         parents.deaths_ * sizeof(Float2));
        }
        return static_cast<std::uint32_t>(first_origin_ + parent.index);
    }

    Birth book(const Batch& batch, std::size_t i, std::uint32_t origin) {
        using enum Channel;
        const auto of = [&](Channel channel) { return static_cast<float>(batch[channel][i]); };
        const auto born_with = [&](AppearanceChannel channel) {
            return of(channel.for_newborns(defers_appearance_));
        };
        const Ledger::Booking booking = ledger_.book(batch[spawn][i], batch[life][i], batch[frame][i]);
        return {{.position = {of(x), of(y)},
                 .velocity = {of(vx), of(vy)},
                 .scale = {born_with(kWidth), born_with(kHeight)},
                 .degrees = of(kDegrees),
                 .spin = of(kSpin),
                 .life = of(life),
                 .colour = {colour_byte(born_with(kTint[0])), colour_byte(born_with(kTint[1])),
                            colour_byte(born_with(kTint[2])), colour_byte(born_with(kTint[3]))},
                 .corners =
                     static_cast<std::uint32_t>(first_corners_ + 4 * spec_.sheet.frame_at(batch[frame][i])),
                 .steps_left = booking.steps_to_live,
                 .death_index = spec_.death.empty() ? UINT32_MAX : booking.death_index},
                booking.slot,
                origin};
    }

    void unpack(const Ledger::Entry& entry, const Batch& batch, std::size_t i) const {
        using enum Channel;
        const Instance& instance = fetched_instances_[entry.slot];
        const Float2 velocity = fetched_particles_[entry.slot].velocity;
        batch[spawn][i] = entry.spawn;
        batch[age][i] = ledger_.age_of(entry);
        batch[life][i] = entry.life;
        batch[frame][i] = entry.frame;
        batch.set_vector(x, i, {instance.position[0], instance.position[1], 0});
        batch.set_vector(vx, i, {velocity[0], velocity[1], 0});
        batch[kDegrees][i] = instance.rotation;
        batch[kScaleX][i] = instance.scale[0];
        batch[kScaleY][i] = instance.scale[1];
        for (std::size_t part = 0; part < instance.colour.size(); ++part)
            batch[kTint[part].shown][i] = instance.colour[part] / 255.0;
    }

    void upload_frame(const Frame& frame) {
        std::vector<std::byte> bytes;
        const auto add = [&](const auto& part) {
            for (const std::byte byte : std::as_bytes(std::span(&part, 1))) bytes.push_back(byte);
        };
        add(frame);
        for (const ModuleClock& clock : clocks_) add(WgslClock(clock.time));
        device_.write(frame_, bytes);
    }

    void dispatch(std::uint32_t step, std::uint32_t slots) {
        const Frame frame{static_cast<float>(dt_), step, static_cast<std::uint32_t>(waiting_.size()),
                          step != 0 ? slots : 0, ++stamp_};
        births_.reserve(frame.births);
        origins_.reserve(0);
        alive_.reserve(slots);
        particles_.reserve(slots);
        instances_.reserve(slots);
        death_positions_.reserve(spec_.death.empty() ? 0 : deaths_);
        device_.write(births_.buffer(), std::as_bytes(std::span(waiting_)));
        upload_frame(frame);
        const std::uint32_t groups = parts_in(frame.births + frame.slots, kWorkgroupSize);
        const std::uint32_t rows = parts_in(groups, kWorkgroupsPerRow);
        const std::array<const Buffer*, Device::Bindings::extent> bindings{&frame_,
                                                                           &tables_,
                                                                           &births_.buffer(),
                                                                           &origins_.buffer(),
                                                                           &alive_.buffer(),
                                                                           &particles_.buffer(),
                                                                           &instances_.buffer(),
                                                                           &death_positions_.buffer(),
                                                                           &reached_.buffer()};
        device_.dispatch(pipeline_, bindings, parts_in(groups, rows), rows);
        waiting_.clear();
        origin_count_ = 0;
        last_parents_ = nullptr;
    }

    void fetch() {
        // The children of an emitter further down the file have not had a step yet.
        if (!waiting_.empty()) dispatch(0, ledger_.slots());
        if (std::exchange(fetched_stamp_, stamp_) == stamp_) return;
        fetched_particles_.resize(ledger_.slots());
        fetched_instances_.resize(ledger_.slots());
        device_.read(particles_.buffer(), std::as_writable_bytes(std::span(fetched_particles_)));
        device_.read(instances_.buffer(), std::as_writable_bytes(std::span(fetched_instances_)));
    }

    Device& device_;
    const ModulesEmitter& spec_;
    std::shared_ptr<const Layout> layout_;
    double dt_;
    bool defers_appearance_;
    Ledger ledger_;
    std::vector<ModuleClock> clocks_;
    std::vector<Birth> waiting_;
    std::size_t deaths_ = 0;  // in the last step
    std::uint32_t stamp_ = 0;

    Device::Pipeline pipeline_;
    // Copies share these: the first is written before each dispatch, and the second never changes.
    Buffer frame_, tables_;
    Array<Reached> reached_{device_};
    std::size_t first_corners_ = 0;
    Array<Birth> births_{device_};
    Array<std::uint32_t> alive_{device_};
    Array<Particle> particles_{device_};
    Array<Instance> instances_{device_};
    Array<Float2> death_positions_{device_}, origins_{device_};
    const DeviceParticles* last_parents_ = nullptr;
    std::size_t first_origin_ = 0, origin_count_ = 0;

    std::uint32_t fetched_stamp_ = 0;
    std::vector<Particle> fetched_particles_;
    std::vector<Instance> fetched_instances_;
};

}  // namespace

std::uint64_t most_particles_on(const Adapter& adapter) {
    constexpr std::uint64_t kMostThreads = std::uint64_t{65535} * kWorkgroupsPerRow * kWorkgroupSize;
    return std::min(adapter.most_buffer_bytes / sizeof(Birth), kMostThreads / 4);
}

Cloned<RemoteParticles> put_on_device(Device& device, const ModulesEmitter& emitter,
                                      std::shared_ptr<const Layout> layout, double dt) {
    return DeviceParticles(device, emitter, std::move(layout), dt);
}

}  // namespace nebula::gpu
