#include <nebula/bundle.hpp>
#include <nebula/system.hpp>

#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    std::ifstream file(argv[1], std::ios::binary);
    const std::string zip(std::istreambuf_iterator<char>(file), {});
    try {
        const auto bundle = nebula::BundleResolver::from_zip(zip);
        auto system = nebula::System::load(std::string(bundle.system().bytes()), bundle);
        system.step(30);
        std::cout << system.digest() << '\n';
    } catch (const nebula::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
