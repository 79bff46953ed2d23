#include "libhost/files/output_files.hpp"

#include <chrono>

#include "tests/unit/libhost/scratch_folder.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

namespace {

// Returns whether the file changed.
bool write_pieces(const fs::path& file, const Names& pieces) {
    OutputFiles files;
    files.add_streamed(file, [&](const ByteSink& sink) {
        for (const std::string& piece : pieces) sink(piece);
    });
    files.commit();
    return files.changed_anything();
}

}  // namespace

TEST_CASE("nothing is left of outputs that are not committed") {
    const ScratchFolder folder;
    folder.write("old", "old");
    {
        OutputFiles files;
        files.add(folder / "old", "new");
        files.add(folder / "deep/er/file", "new");
        files.open(folder / "streamed")("new");
    }
    CHECK(folder.names() == Names{"old"});
    CHECK(folder.read("old") == "old");
}

TEST_CASE("an unchanged output is not touched") {
    const ScratchFolder folder;
    const fs::path file = folder.write("file", "abcdef");
    const auto long_ago = fs::last_write_time(file) - std::chrono::hours(1);
    fs::last_write_time(file, long_ago);

    CHECK_FALSE(write_pieces(file, {"ab", "", "cdef"}));
    OutputFiles files;
    files.open(file)("abcdef");
    files.commit();
    CHECK_FALSE(files.changed_anything());
    CHECK((fs::last_write_time(file) == long_ago));
}

TEST_CASE("an output that starts like the old file is still written whole") {
    const ScratchFolder folder;
    std::string start;
    for (int number = 0; start.size() < 200'000; ++number) start += std::to_string(number);

    for (const Names& pieces :
         {Names{start, "END"}, Names{start, "end", "more"}, Names{start}, Names{start + "en?"}, Names{}}) {
        const fs::path file = folder.write("file", start + "end");
        CHECK(write_pieces(file, pieces));
        std::string expected;
        for (const std::string& piece : pieces) expected += piece;
        CHECK((folder.read("file") == expected));
    }
}

TEST_CASE("a link that the user names is followed, and the file keeps its mode") {
    const ScratchFolder folder;
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(folder.write("real", "old"), mode);
    fs::create_symlink("real", folder / "link");
    write_pieces(folder / "link", {"new"});
    CHECK(folder.read("real") == "new");
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(fs::status(folder / "real").permissions() == mode);
}

TEST_CASE("a link inside an output folder is not written through") {
    const ScratchFolder folder;
    const fs::path victim = folder.write("elsewhere/file", "mine");
    fs::create_directory(folder / "out");
    fs::create_symlink(victim, folder / "out/file");
    fs::create_directory_symlink(victim.parent_path(), folder / "out/assets");

    OutputFiles refused, files;
    CHECK(failure_of([&] { refused.add_inside(folder / "out", "assets/file", "new"); }).code ==
          "cannot-write");
    CHECK(failure_of([&] { refused.commit(); }).code == "cannot-write");
    files.add_inside(folder / "out", "file", "new");
    files.commit();
    CHECK(folder.read("elsewhere/file") == "mine");
    CHECK(folder.read("out/file") == "new");
}
