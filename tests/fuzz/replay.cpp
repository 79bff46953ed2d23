// Stands in for libFuzzer, so that any compiler can replay the kept cases: each file of the given folders,
// whole and cut off at a hundred lengths.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    int cases = 0;
    for (int i = 1; i < argc; ++i) {
        for (const auto& entry : std::filesystem::directory_iterator(argv[i])) {
            std::ifstream file(entry.path(), std::ios::binary);
            const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
            for (std::size_t percent = 0; percent <= 100; ++percent)
                LLVMFuzzerTestOneInput(bytes.data(), bytes.size() * percent / 100);
            ++cases;
        }
    }
    std::cout << cases << " cases replayed\n";
    return cases > 0 ? 0 : 1;
}
