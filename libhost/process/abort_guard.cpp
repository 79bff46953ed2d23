#include "libhost/process/abort_guard.hpp"

#include <csetjmp>
#include <csignal>

namespace nebula {
namespace {

thread_local sigjmp_buf* landing = nullptr;
struct sigaction earlier_action;

// POSIX lets a handler leave abort() by a jump. Any other abort takes its usual course.
void on_abort(int signal) {
    if (landing != nullptr) siglongjmp(*landing, 1);
    ::sigaction(signal, &earlier_action, nullptr);
    ::raise(signal);
}

int install_handler() {
    struct sigaction action {};
    action.sa_handler = on_abort;
    action.sa_flags = SA_NODEFER;
    return ::sigaction(SIGABRT, &action, &earlier_action);
}

}  // namespace

bool survives(const std::function<void()>& call) {
    [[maybe_unused]] static const int installed = install_handler();
    sigjmp_buf here;
    if (sigsetjmp(here, 0) != 0) {
        landing = nullptr;
        return false;
    }
    landing = &here;
    call();
    landing = nullptr;
    return true;
}

}  // namespace nebula
