// A thread is a JavaScript worker, which takes tens of milliseconds to start. So helpers are started once for
// the whole program, and a caller never waits for one that has not taken a piece of its work.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "libhost/wasm/host.hpp"
#include "libnebula/core/parallel.hpp"

namespace nebula {
namespace {

int available_cores() {
    static const int cores = host_core_count();
    return cores;
}

// One call of for_each().
struct Job {
    std::size_t size;
    IndexFunction work;
    int most_helpers;
    int helpers = 0;
    std::atomic<std::size_t> next{0};
    std::atomic_flag has_failed;
    std::exception_ptr failure;

    bool wants_help() const { return helpers < most_helpers && next < size; }

    void work_through() {
        try {
            for (std::size_t index = next++; index < size; index = next++) work(index);
        } catch (...) {
            next = size;
            if (!has_failed.test_and_set()) failure = std::current_exception();
        }
    }
};

class Helpers {
public:
    void share(Job& job) {
        std::unique_lock lock(mutex_);
        jobs_.push_back(&job);
        const int missing = std::max(job.most_helpers - started_, 0);
        started_ += missing;
        lock.unlock();
        for (int i = 0; i < missing; ++i) std::thread([this] { help(); }).detach();
        job_added_.notify_all();

        job.work_through();
        lock.lock();
        std::erase(jobs_, &job);
        helper_left_.wait(lock, [&] { return job.helpers == 0; });
    }

private:
    [[noreturn]] void help() {
        std::unique_lock lock(mutex_);
        for (;;) {
            Job* job = nullptr;
            job_added_.wait(lock, [&] { return (job = find_job()) != nullptr; });
            ++job->helpers;
            lock.unlock();
            job->work_through();
            lock.lock();
            --job->helpers;
            helper_left_.notify_all();
        }
    }

    Job* find_job() const {
        const auto found = std::find_if(jobs_.begin(), jobs_.end(), std::mem_fn(&Job::wants_help));
        return found == jobs_.end() ? nullptr : *found;
    }

    std::mutex mutex_;
    std::condition_variable job_added_;
    std::condition_variable helper_left_;
    std::vector<Job*> jobs_;
    int started_ = 0;
};

}  // namespace

struct Threads::Arena {};

Threads::Threads(int count) : count_(count > 0 ? std::min(count, available_cores()) : available_cores()) {}

Threads::~Threads() = default;

void Threads::expect_work(int count) {
    Threads threads(count);
    threads.for_each(static_cast<std::size_t>(threads.count()), [](std::size_t) {});
}

// NOLINTNEXTLINE(readability-make-member-function-const): natively it starts the arena
void Threads::for_each(std::size_t size, IndexFunction work) {
    // Never destroyed, since its threads wait on it until the process ends.
    static Helpers& helpers = *new Helpers;
    const auto workers = static_cast<int>(std::min(size, static_cast<std::size_t>(count_)));
    Job job{size, work, workers - 1};
    if (workers > 1) {
        helpers.share(job);
    } else {
        job.work_through();
    }
    if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace nebula
