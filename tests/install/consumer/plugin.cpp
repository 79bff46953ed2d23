#include <nebula/system.hpp>

extern "C" const char* digest_after(const char* effect, unsigned steps) {
    static std::string digest;
    auto system = nebula::System::load(effect, nebula::MemoryResolver());
    system.step(steps);
    digest = system.digest();
    return digest.c_str();
}
