#include "libnebula/sim/particle_store.hpp"

#include <numeric>
#include <random>

#include "tests/unit/support.hpp"

using namespace nebula;

TEST_CASE("a store keeps its particles in order through growth, sliding and any deaths") {
    const auto layout = std::make_shared<Layout>();
    layout->finish();
    ParticleStore store(layout, 0);
    std::vector<double> expected;
    std::mt19937 chance(1);
    Threads threads(1);
    double born = 0;
    for (int round = 0; round < 300; ++round) {
        const std::size_t births = chance() % kBatchSize + 1;
        store.append(births);
        Workspace workspace;
        const Batch batch = store.newborn_batch(expected.size(), workspace);
        for (std::size_t i = 0; i < births; ++i) expected.push_back(batch[Channel::spawn][i] = ++born);

        // Deaths among the oldest, among the newest, and anywhere.
        std::vector<std::uint32_t> dying;
        for (std::uint32_t i = 0; i < expected.size(); ++i) {
            const bool is_at_risk = round % 5 == 0 || (round % 5 == 1) == (i > expected.size() / 2);
            if (is_at_risk && chance() % 4 == 0) dying.push_back(i);
        }
        store.remove(dying, threads);
        for (const std::uint32_t i : dying) expected[i] = 0;
        std::erase(expected, 0);
        REQUIRE(store.size() == expected.size());
        REQUIRE(std::equal(expected.begin(), expected.end(), store.column(Channel::spawn)));
    }
}

TEST_CASE("threads close the gaps of a large store in every column") {
    const auto layout = std::make_shared<Layout>();
    layout->finish();
    ParticleStore store(layout, 0);
    store.append(200'000);
    for (const Channel channel : layout->stored())
        std::iota(store.column(channel), store.column(channel) + 200'000, 0);
    std::vector<std::uint32_t> odd_ones(100'000);
    for (std::uint32_t i = 0; i < odd_ones.size(); ++i) odd_ones[i] = 2 * i + 1;
    Threads threads(2);
    store.remove(odd_ones, threads);

    REQUIRE(store.size() == 100'000);
    int wrong = 0;
    for (const Channel channel : layout->stored()) {
        for (int i = 0; i < 100'000; ++i) wrong += store.column(channel)[i] != 2 * i;
    }
    CHECK(wrong == 0);
}
