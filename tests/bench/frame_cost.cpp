// Times a bare step beside a game's frame, which is a step and filled DrawBuffers, in turns. It prints the
// medians as JSON. Usage: frame-cost EFFECT.json
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

#include "nebula/buffers.hpp"
#include "nebula/resolver.hpp"
#include "nebula/system.hpp"

namespace {

constexpr int kWarmingSteps = 240;
constexpr int kRounds = 15;
constexpr int kStepsInRound = 60;

template <typename Action>
double mean_milliseconds(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < kStepsInRound; ++i) action();
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    return elapsed.count() / kStepsInRound;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

void measure(const std::string& text) {
    const nebula::MemoryResolver no_files;
    nebula::System bare = nebula::System::load(text, no_files);
    nebula::System drawn = nebula::System::load(text, no_files, {.is_drawable = true});
    bare.step(kWarmingSteps);
    drawn.step(kWarmingSteps);

    nebula::DrawBuffers buffers;
    const auto frame = [&] {
        drawn.step();
        buffers.begin({.eye = {0, 100, 900}});
        buffers.add(drawn);
        buffers.finish();
    };
    std::vector<double> steps, frames;
    for (int round = 0; round < kRounds; ++round) {
        steps.push_back(mean_milliseconds([&] { bare.step(); }));
        frames.push_back(mean_milliseconds(frame));
    }
    std::cout << R"({"particles": )" << drawn.counts().particles << R"(, "step": )" << median(steps)
              << R"(, "frame": )" << median(frames) << "}\n";
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) return 2;
    std::ostringstream text;
    text << std::ifstream(arguments[1]).rdbuf();
    measure(text.str());
}
