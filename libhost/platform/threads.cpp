// The only user of oneTBB, which is not started for a run that has nothing to share between threads.
#include "libnebula/core/parallel.hpp"

#include <sched.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>

namespace nebula {
namespace {

// Asking oneTBB would start it.
int available_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

struct Threads::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Threads::Threads(int count) : count_(count > 0 ? std::min(count, available_cores()) : available_cores()) {}

Threads::~Threads() = default;

void Threads::expect_work(int /*count*/) {}

void Threads::for_each(std::size_t size, IndexFunction work) {
    if (count_ == 1 || size < 2) {
        for (std::size_t i = 0; i < size; ++i) work(i);
        return;
    }
    if (!arena_) arena_ = std::make_unique<Arena>(count_);

    // An exception cannot pass through a oneTBB that was built for another standard library, so the first
    // one is carried round it.
    std::exception_ptr failure;
    tbb::task_group_context group;
    const auto guarded_work = [&](std::size_t index) {
        try {
            work(index);
        } catch (...) {
            if (group.cancel_group_execution()) failure = std::current_exception();
        }
    };
    arena_->execute(
        [&] { tbb::parallel_for(std::size_t{0}, size, guarded_work, tbb::simple_partitioner(), group); });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace nebula
