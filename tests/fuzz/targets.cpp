// libFuzzer's entry point. $NEBULA_FUZZ_TARGET chooses a target, by the name of its folder in cases/.
#include "tests/fuzz/targets.hpp"

#include <cstdint>
#include <map>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace nebula::fuzz;
    // The three kinds share an entry. Each has its own cases, so that none crowds out the others.
    static const std::map<std::string, void (*)(const std::string&)> targets = {
        {"text", text},     {"data-uri", data_uri}, {"image", image},   {"sound", sound},
        {"effect", effect}, {"modules", effect},    {"lempo", effect},  {"atlas", atlas},
        {"bundle", bundle}, {"config", config},     {"golden", golden}, {"records", records}};
    static const auto target = targets.at(std::getenv("NEBULA_FUZZ_TARGET"));
    attempt([&] { target({data, data + size}); });
    return 0;
}
