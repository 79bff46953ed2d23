// Times only the work that a job cannot do without, and prints the seconds. The work is cut into equal parts,
// one for each thread.
//   floors THREADS memory BYTES PASSES   adds to every double in so many bytes
//   floors THREADS hash FILE...          SHA-256
//   floors THREADS deflate FILE...       libdeflate, at the faster of its first two levels
#include <libdeflate.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

using Strings = std::vector<std::string>;

double time_parts(std::size_t threads, std::size_t parts, const std::function<void(std::size_t)>& work) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::thread> running;
    running.reserve(threads);
    for (std::size_t thread = 0; thread < threads; ++thread) {
        running.emplace_back([&, thread] {
            for (std::size_t part = thread; part < parts; part += threads) work(part);
        });
    }
    for (std::thread& thread : running) thread.join();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double time_memory(std::size_t threads, std::size_t bytes, int passes) {
    std::vector<std::vector<double>> parts(threads, std::vector<double>(bytes / threads / sizeof(double), 1));
    return time_parts(threads, threads, [&](std::size_t part) {
        // Called through a pointer, so that the compiler cannot merge the passes.
        void (*volatile pass)(std::vector<double>&) = [](std::vector<double>& values) {
            for (double& value : values) value += 1;
        };
        for (int i = 0; i < passes; ++i) pass(parts[part]);
    });
}

double time_hashing(std::size_t threads, const Strings& files) {
    return time_parts(threads, files.size(), [&](std::size_t i) {
        std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
        SHA256(reinterpret_cast<const unsigned char*>(files[i].data()), files[i].size(), digest.data());
    });
}

double time_deflating(std::size_t threads, const Strings& files, int level) {
    Strings packed = files;
    return time_parts(threads, files.size(), [&](std::size_t i) {
        libdeflate_compressor* compressor = libdeflate_alloc_compressor(level);
        libdeflate_zlib_compress(compressor, files[i].data(), files[i].size(), packed[i].data(),
                                 packed[i].size());
        libdeflate_free_compressor(compressor);
    });
}

Strings read_files(Strings paths) {
    for (std::string& path : paths) {
        std::ostringstream bytes;
        bytes << std::ifstream(path, std::ios::binary).rdbuf();
        path = bytes.str();
    }
    return paths;
}

double time_floor(std::size_t threads, const std::string& floor, const Strings& inputs) {
    if (floor == "memory") return time_memory(threads, std::stoul(inputs.at(0)), std::stoi(inputs.at(1)));
    const Strings files = read_files(inputs);
    if (floor == "hash") return time_hashing(threads, files);
    return std::min(time_deflating(threads, files, 1), time_deflating(threads, files, 2));
}

}  // namespace

int main(int count, char** arguments) {
    if (count < 4) return 2;
    std::cout << time_floor(std::stoul(arguments[1]), arguments[2], {arguments + 3, arguments + count})
              << '\n';
}
