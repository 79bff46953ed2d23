#include <nebula/gpu.hpp>

#include <iostream>

int main() {
    const nebula::Effect effect(nebula::read_document(R"({"emitters": []})", nebula::MemoryResolver()));
    std::cout << nebula::gpu::choose_backend(effect).reason << '\n';
}
