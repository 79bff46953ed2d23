#include "libgpu/device_particles.hpp"

#include <fmt/core.h>

#include <numbers>
#include <numeric>
#include <utility>

#include "libgpu/ledger.hpp"
#include "libgpu/shader.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/sim/kinds/instances.hpp"
#include "libnebula/sim/kinds/module_channels.hpp"
#include "libnebula/sim/kinds/newborns.hpp"

namespace nebula::gpu {
namespace {

// A dispatch may be only 65,535 workgroups wide, so it has rows.
constexpr std::uint32_t kWorkgroupsPerRow = 1024;

std::uint32_t parts_in(std::uint32_t total, std::uint32_t part) {
    return (total + part - 1) / part;
}

template <typename Item>
struct Array : Buffer {
    std::uint64_t capacity() const { return size / sizeof(Item); }
};

class DeviceParticles : public RemoteParticles {
public:
    DeviceParticles(Device& device, const Node& node, double dt)
        : device_(device),
          node_(node),
          spec_(*node.spec.modules),
          dt_(dt),
          defers_looks_(modules::can_defer_looks(spec_)),
          ledger_(dt) {
        std::vector<modules::Rule> list;
        list.reserve(spec_.update.size());
        for (const modules::Update& update : spec_.update) list.push_back(std::get<modules::Rule>(update));
        kernels::WgslRules rules = kernels::compose_wgsl(list, dt);
        pipeline_ = device.compile(compose_shader(rules));
        for (const double speed : rules.clock_speeds) clocks_.push_back({speed});
        upload_tables(std::move(rules.tables));
        frame_ = device.allocate(sizeof(Frame) + (clocks_.size() + 1) * sizeof(kernels::WgslClock),
                                 Device::Use::uniform);
        reached_ = device.allocate(sizeof(Reached), Device::Use::storage);
    }

    void admit(const ParticleStore& newborns, const Grave& grave) override {
        const std::uint32_t origin = grave.keeper != nullptr ? origin_of(grave) : kNoOrigin;
        Workspace workspace;
        for (std::size_t first = 0; first < newborns.size(); first += kBatchSize) {
            const Batch batch = newborns.batch(first, workspace);
            for (std::size_t i = 0; i < batch.count; ++i) waiting_.push_back(book(batch, i, origin));
        }
        if (ledger_.slots() <= most_particles_on(device_.adapter())) return;
        fail(codes::kGpuUnsupported,
             fmt::format("emitter {} has more than the {} particles that {} can hold", node_.spec.path,
                         most_particles_on(device_.adapter()), device_.adapter().name),
             fmt::format("lower its capacity, or use {} cpu", option_name("backend")), node_.spec.pointer);
    }

    std::span<const std::uint32_t> advance() override {
        for (Clock& clock : clocks_) clock.time += dt_ * clock.speed;
        const std::uint32_t slots = ledger_.slots();
        dying_.resize(ledger_.advance());
        std::iota(dying_.begin(), dying_.end(), 0);
        if (slots > 0) dispatch(static_cast<std::uint32_t>(ledger_.steps()), slots);
        return dying_;
    }

    Reach reach() override {
        Reached bits{};
        device_.read(reached_, std::as_writable_bytes(std::span(&bits, 1)));
        Reach reach;
        if (bits.inverted_step_not_finite != 0) reach.first_step_not_finite = ~bits.inverted_step_not_finite;
        if (bits.most[0] == 0) return reach;
        reach.bounds = {
            {from_ordered_bits(~bits.inverted_least[0]), from_ordered_bits(~bits.inverted_least[1]), 0},
            {from_ordered_bits(bits.most[0]), from_ordered_bits(bits.most[1]), 0}};
        return reach;
    }

    void for_each_batch(const std::function<void(const Batch&)>& visit) override {
        fetch();
        const std::span<const Ledger::Entry> living = ledger_.living();
        const auto workspace = std::make_unique<Workspace>();
        Batch batch;
        for (std::size_t i = 0; i < kChannelCount; ++i) {
            (*workspace)[i].fill(node_.program.layout.constant(static_cast<Channel>(i)));
            batch.columns[i] = (*workspace)[i].data();
        }
        for (; batch.first < living.size(); batch.first += kBatchSize) {
            batch.count = std::min(kBatchSize, living.size() - batch.first);
            for (std::size_t i = 0; i < batch.count; ++i) unpack(living[batch.first + i], batch, i);
            visit(batch);
        }
    }

    void pack_instances(std::vector<Instance>& instances) override {
        fetch();
        instances.clear();
        for (const Ledger::Entry& entry : ledger_.living())
            instances.push_back(fetched_instances_[entry.slot]);
    }

private:
    struct Clock {
        double speed, time = 0;
    };

    void upload_tables(std::vector<float> tables) {
        first_corners_ = tables.size();
        for (std::size_t frame = 0; frame < std::max<std::size_t>(spec_.atlas.frames.size(), 1); ++frame) {
            for (const float part : frame_corners(spec_.atlas, static_cast<double>(frame)))
                tables.push_back(part);
        }
        tables_ = device_.allocate(std::span(tables).size_bytes(), Device::Use::storage);
        device_.write(tables_, std::as_bytes(std::span(tables)));
    }

    // It keeps what the array holds. Even an array that is not used must be bound, so none stays empty.
    template <typename Item>
    void reserve(Array<Item>& array, std::uint64_t count) {
        if (array.handle && count <= array.capacity()) return;
        const std::uint64_t most = device_.adapter().most_buffer_bytes / sizeof(Item);
        const std::uint64_t roomy = std::min(std::max<std::uint64_t>(2 * array.capacity(), 256), most);
        const Buffer grown = device_.allocate(std::max(count, roomy) * sizeof(Item), Device::Use::storage);
        if (array.handle) device_.copy(array, grown, 0, array.size);
        array = {grown};
    }

    // A parent's last position reaches its children without leaving the device: the first of a step's births
    // from one emitter copies all of that emitter's graves.
    std::uint32_t origin_of(const Grave& grave) {
        const auto& keeper = static_cast<const DeviceParticles&>(*grave.keeper);
        if (std::exchange(last_keeper_, &keeper) != &keeper) {
            first_origin_ = origin_count_;
            origin_count_ += keeper.dying_.size();
            reserve(origins_, origin_count_);
            device_.copy(keeper.graves_, origins_, first_origin_ * sizeof(Float2),
                         keeper.dying_.size() * sizeof(Float2));
        }
        return static_cast<std::uint32_t>(first_origin_ + grave.index);
    }

    Birth book(const Batch& batch, std::size_t i, std::uint32_t origin) {
        using enum Channel;
        const auto of = [&](Channel channel) { return static_cast<float>(batch[channel][i]); };
        const auto look = [&](std::size_t index) {
            return of(defers_looks_ ? modules::kLooks[index].at_birth : modules::kLooks[index].shown);
        };
        const Ledger::Booking booking = ledger_.book(batch[spawn][i], batch[life][i], batch[frame][i]);
        return {{.position = {of(x), of(y)},
                 .velocity = {of(vx), of(vy)},
                 .scale = {look(4), look(5)},
                 .degrees = of(modules::kDegrees),
                 .spin = of(modules::kSpin),
                 .life = of(life),
                 .colour = {colour_byte(look(0)), colour_byte(look(1)), colour_byte(look(2)),
                            colour_byte(look(3))},
                 .corners =
                     static_cast<std::uint32_t>(first_corners_ + 4 * spec_.atlas.frame_at(batch[frame][i])),
                 .steps_left = booking.steps_to_live,
                 .grave = spec_.death.empty() ? UINT32_MAX : booking.grave},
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
        batch[rz][i] = instance.rotation * (std::numbers::pi / 180);
        batch[scale][i] = instance.scale[0];
        batch[radius][i] = instance.scale[1];
        for (std::size_t part = 0; part < instance.colour.size(); ++part)
            batch[modules::kLooks[part].shown][i] = instance.colour[part] / 255.0;
    }

    void upload_frame(const Frame& frame) {
        std::vector<std::byte> bytes;
        const auto add = [&](const auto& part) {
            for (const std::byte byte : std::as_bytes(std::span(&part, 1))) bytes.push_back(byte);
        };
        add(frame);
        for (const Clock& clock : clocks_) add(kernels::WgslClock(clock.time));
        device_.write(frame_, bytes);
    }

    void dispatch(std::uint32_t step, std::uint32_t slots) {
        const Frame frame{static_cast<float>(dt_), step, static_cast<std::uint32_t>(waiting_.size()),
                          step != 0 ? slots : 0, ++stamp_};
        reserve(births_, frame.births);
        reserve(origins_, 0);
        reserve(alive_, slots);
        reserve(particles_, slots);
        reserve(instances_, slots);
        reserve(graves_, spec_.death.empty() ? 0 : dying_.size());
        device_.write(births_, std::as_bytes(std::span(waiting_)));
        upload_frame(frame);
        const std::uint32_t groups = parts_in(frame.births + frame.slots, kWorkgroupSize);
        const std::uint32_t rows = parts_in(groups, kWorkgroupsPerRow);
        const std::array<const Buffer*, Device::Bindings::extent> bindings{
            &frame_, &tables_, &births_, &origins_, &alive_, &particles_, &instances_, &graves_, &reached_};
        device_.dispatch(pipeline_, bindings, parts_in(groups, rows), rows);
        waiting_.clear();
        origin_count_ = 0;
        last_keeper_ = nullptr;
    }

    void fetch() {
        // The children of an emitter further down the file have not had a step yet.
        if (!waiting_.empty()) dispatch(0, ledger_.slots());
        if (std::exchange(fetched_stamp_, stamp_) == stamp_) return;
        fetched_particles_.resize(ledger_.slots());
        fetched_instances_.resize(ledger_.slots());
        device_.read(particles_, std::as_writable_bytes(std::span(fetched_particles_)));
        device_.read(instances_, std::as_writable_bytes(std::span(fetched_instances_)));
    }

    Device& device_;
    const Node& node_;
    const ModulesSpec& spec_;
    double dt_;
    bool defers_looks_;
    Ledger ledger_;
    std::vector<Clock> clocks_;
    std::vector<Birth> waiting_;
    std::vector<std::uint32_t> dying_;
    std::uint32_t stamp_ = 0;

    Device::Pipeline pipeline_;
    Buffer frame_, tables_, reached_;
    std::size_t first_corners_ = 0;
    Array<Birth> births_;
    Array<std::uint32_t> alive_;
    Array<Particle> particles_;
    Array<Instance> instances_;
    Array<Float2> graves_, origins_;
    const DeviceParticles* last_keeper_ = nullptr;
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

std::unique_ptr<RemoteParticles> put_on_device(Device& device, const Node& node, double dt) {
    return std::make_unique<DeviceParticles>(device, node, dt);
}

}  // namespace nebula::gpu
