#include "libhost/files/read_file.hpp"

#include "tests/unit/libhost/scratch_folder.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;

TEST_CASE("a file is read up to its limit, and a missing one is reported") {
    const ScratchFolder folder;
    const fs::path file = folder.write("file", "abc");
    const auto& limit = contracts::kAssetBytesLimit;
    CHECK(read_file(file, limit, {.asset_bytes = 3}) == "abc");
    CHECK(failure_of([&] { read_file(file, limit, {.asset_bytes = 2}); }).code == "limit-exceeded");
    CHECK(failure_of([&] { map_file(folder / "absent", limit, {}); }).code == "cannot-read");
}

TEST_CASE("a large file stays readable after it is released") {
    const ScratchFolder folder;
    const std::string bytes(3 << 20, 'x');
    const FileContent content = map_file(folder.write("file", bytes), contracts::kAssetBytesLimit, {});
    content.release(content.bytes());
    CHECK((content.bytes() == bytes));
}
