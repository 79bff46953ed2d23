// Stands in front of the Vulkan loader. It counts dispatches and copied bytes into the file SPY_REPORT, loses
// the device at submission SPY_LOSE_AT, and gives every adapter the VkPhysicalDeviceType SPY_DEVICE_TYPE.
#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

using Function = void (*)();
using Lookup = Function (*)(void* owner, const char* name);

struct Region {
    std::uint64_t from, to, size;
};
struct PropertiesHead {
    std::uint32_t api_version, driver_version, vendor, device, type;
};

struct Counts {
    unsigned long submissions = 0, dispatches = 0, bytes = 0;

    ~Counts() {
        const char* path = std::getenv("SPY_REPORT");
        std::FILE* file = path != nullptr ? std::fopen(path, "w") : nullptr;
        if (file == nullptr) return;
        std::fprintf(file, R"({"submissions": %lu, "dispatches": %lu, "bytes": %lu})", submissions,
                     dispatches, bytes);
        std::fclose(file);
    }
} counts;

unsigned long setting(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtoul(text, nullptr, 10) : 0;
}

template <auto Spy>
decltype(Spy) real = nullptr;

int submit(void* queue, std::uint32_t count, const void* work, std::uint64_t fence) {
    constexpr int kDeviceLost = -4;
    const unsigned long loss = setting("SPY_LOSE_AT");
    return ++counts.submissions >= loss && loss > 0 ? kDeviceLost : real<submit>(queue, count, work, fence);
}

void dispatch(void* commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    ++counts.dispatches;
    real<dispatch>(commands, x, y, z);
}

void copy(void* commands, std::uint64_t from, std::uint64_t to, std::uint32_t count, const Region* regions) {
    for (std::uint32_t i = 0; i < count; ++i) counts.bytes += regions[i].size;
    real<copy>(commands, from, to, count, regions);
}

void describe(void* adapter, PropertiesHead* properties) {
    real<describe>(adapter, properties);
    if (const unsigned long type = setting("SPY_DEVICE_TYPE"))
        properties->type = static_cast<std::uint32_t>(type);
}

template <auto Spy>
Function in_place_of(Function original) {
    real<Spy> = reinterpret_cast<decltype(Spy)>(original);
    return reinterpret_cast<Function>(Spy);
}

Function look_up_for_device(void* device, const char* name) {
    const Function original = real<look_up_for_device>(device, name);
    const std::string_view wanted = name;
    if (wanted == "vkQueueSubmit") return in_place_of<submit>(original);
    if (wanted == "vkCmdDispatch") return in_place_of<dispatch>(original);
    return wanted == "vkCmdCopyBuffer" ? in_place_of<copy>(original) : original;
}

}  // namespace

extern "C" Function vkGetInstanceProcAddr(void* instance, const char* name) {
    static const auto look_up =
        reinterpret_cast<Lookup>(dlsym(dlopen(REAL_VULKAN, RTLD_NOW), "vkGetInstanceProcAddr"));
    const Function original = look_up(instance, name);
    const std::string_view wanted = name;
    if (wanted == "vkGetDeviceProcAddr") return in_place_of<look_up_for_device>(original);
    return wanted == "vkGetPhysicalDeviceProperties" ? in_place_of<describe>(original) : original;
}
