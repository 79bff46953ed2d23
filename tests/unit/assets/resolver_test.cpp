#include "nebula/resolver.hpp"

#include "nebula/bundle.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

class WrongResolver : public AssetResolver {
public:
    bool has(const AssetRef& /*ref*/) const override { return true; }

protected:
    std::optional<Asset> find(const AssetRef& /*ref*/) const override { return Asset("something else"); }
};

}  // namespace

TEST_CASE("what any resolver returns is checked against its hash") {
    CHECK(failure_of([] { WrongResolver().resolve(AssetRef::of("wanted")); }).code == "hash-mismatch");
}

TEST_CASE("a file in memory is found as a browser would find it, and only if it is an image or a sound") {
    const Asset image(fixture("images/palette.png"));
    MemoryResolver memory;
    memory.add_file("./img/my dot.png", image);
    memory.add_file("key.png", Asset("a secret"));
    for (const char* path : {"img/my dot.png", "/img/my%20dot.png?v=2", "img\\my dot.png"})
        CHECK(memory.resolve_path(path).value().ref() == image.ref());
    CHECK(memory.has(image.ref()));
    CHECK_FALSE(memory.resolve_path("my dot.png").has_value());
    CHECK(failure_of([&] { memory.resolve_path("key.png"); }).code == "asset-not-media");
}

TEST_CASE("a chain finds what each of its links has") {
    const auto memory = std::make_shared<MemoryResolver>();
    memory->add(Asset("in memory"));
    const auto bundle =
        std::make_shared<BundleResolver>(BundleResolver::from_zip(fixture("bundles/v1.nebula")));
    const ChainResolver chain({memory, bundle, std::make_shared<DirectoryResolver>(NEBULA_FIXTURES)});

    CHECK(chain.resolve(AssetRef::of("in memory"))->bytes() == "in memory");
    CHECK(chain.has(bundle->assets().front().ref()));
    CHECK(chain.resolve_path("images/baseline.jpg")->bytes() == fixture("images/baseline.jpg"));
    CHECK_FALSE(chain.has(AssetRef::of("absent")));
    CHECK_FALSE(chain.resolve(AssetRef::of("absent")));
}
