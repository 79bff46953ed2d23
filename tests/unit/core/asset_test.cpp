#include "nebula/asset.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a ref is the SHA-256 of FIPS 180") {
    CHECK(AssetRef::of("abc").text() ==
          "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("a ref has one spelling") {
    const std::string hex = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    CHECK(AssetRef::parse("sha256:" + hex) == AssetRef::of("abc"));
    for (const std::string& bad : {hex, "sha256:" + hex + "0", "sha256:B" + hex.substr(1), "SHA256:" + hex})
        CHECK_FALSE(AssetRef::parse(bad));
}
