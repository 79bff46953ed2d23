// Work that is shared between threads. The platform defines Threads (see platform.hpp), and a host that has
// none may run everything in turn.
#pragma once

#include <cstddef>
#include <memory>

namespace nebula {

// Refers to a callable for the length of a call. Unlike std::function it never allocates.
class IndexFunction {
public:
    template <typename Callable>
    IndexFunction(const Callable& callable)
        : callable_(&callable), call_([](const void* target, std::size_t index) {
              (*static_cast<const Callable*>(target))(index);
          }) {}

    void operator()(std::size_t index) const { call_(callable_, index); }

private:
    const void* callable_;
    void (*call_)(const void*, std::size_t);
};

// Use each from one thread at a time. Work that it runs may call for_each() again.
class Threads {
public:
    // 0 is one thread for each core.
    explicit Threads(int count);
    ~Threads();

    // Where threads are slow to start, this starts them, so that the caller can prepare their work meanwhile.
    static void expect_work(int count);

    int count() const { return count_; }

    // Calls work(0) to work(size - 1), in any order, and passes on an exception.
    void for_each(std::size_t size, IndexFunction work);

private:
    struct Arena;
    int count_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace nebula
