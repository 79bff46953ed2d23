#include "libhost/http/disk_cache.hpp"

#include "tests/unit/libhost/scratch_folder.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a later run finds what was stored, by hash and by URL") {
    const ScratchFolder folder;
    const std::string url = "https://example.test/a.gif";
    DiskCache(folder.path(), {}).store(url, {Asset(kImage), {"\"tag\"", "yesterday"}});
    CHECK(folder.read("sha256/" + kImageHash) == kImage);

    const DiskCache cache(folder.path(), {});
    CHECK(cache.find(AssetRef::of(kImage)));
    const DiskCache::Copy copy = cache.find(url).value_or(DiskCache::Copy{Asset("")});
    CHECK(copy.asset.bytes() == kImage);
    CHECK(copy.validators.etag == "\"tag\"");
    CHECK(copy.validators.last_modified == "yesterday");
    CHECK_FALSE(cache.find(url + "?other"));
}

TEST_CASE("a damaged entry is only a miss") {
    const ScratchFolder folder;
    folder.write("sha256/" + kImageHash, kOtherImage);
    CHECK_FALSE(DiskCache(folder.path(), {}).find(AssetRef::of(kImage)));
}

TEST_CASE("a cache that cannot be written does not fail the run") {
    const ScratchFolder folder;
    const DiskCache cache(folder.write("a file", ""), {});
    CHECK_NOTHROW(cache.store(Asset(kImage)));
    CHECK_FALSE(cache.find(AssetRef::of(kImage)));
}
