// three-nebula's random numbers and seeds.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <string_view>

namespace nebula {

// mulberry32.
class Random {
public:
    static constexpr std::uint32_t kIncrement = 0x6d2b79f5;

    explicit Random(std::uint32_t state = 0) : state_(state) {}

    // The form in which a channel holds it.
    static Random unpack(double packed) {
        return Random(static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(packed)));
    }
    double pack() const { return std::bit_cast<double>(std::uint64_t{state_}); }

    void skip() { state_ += kIncrement; }

    // From 0 up to, but not including, 1.
    double next() {
        skip();
        std::uint32_t t = (state_ ^ state_ >> 15) * (state_ | 1);
        t ^= t + (t ^ t >> 7) * (t | 61);
        return (t ^ t >> 14) * 0x1p-32;
    }

private:
    std::uint32_t state_;
};

// 32-bit FNV-1a over text. three-nebula joins the parts of a seed with a NUL byte.
class SeedHash {
public:
    SeedHash& text(std::string_view part) {
        for (const char c : part) hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 16777619U;
        return *this;
    }

    SeedHash& number(std::int64_t part) {
        std::array<char, 20> digits;
        return text({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr});
    }

    SeedHash& next_part() { return text({"\0", 1}); }

    std::uint32_t value() const { return hash_; }

private:
    std::uint32_t hash_ = 2166136261U;
};

// A particle's seed is this, followed by its spawn index.
inline SeedHash particle_seed_prefix(std::uint32_t seed_of_emitter) {
    return SeedHash().number(seed_of_emitter).next_part();
}

inline std::uint32_t emitter_seed(std::int64_t system_seed, std::int64_t index) {
    return SeedHash().number(system_seed).next_part().number(index).value();
}

}  // namespace nebula
