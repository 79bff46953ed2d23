#include "tests/unit/support.hpp"

using namespace nebula::test;

TEST_CASE("numbers are printed as JavaScript prints them") {
    CHECK(rewritten("[1.0, 1e-7, 0.000001, 1e21, 1e20, -1.5e300, 0.10, 123456.789, 5e-324, 1e-999]") ==
          "[1,1e-7,0.000001,1e+21,100000000000000000000,-1.5e+300,0.1,123456.789,5e-324,0]");
}

TEST_CASE("values that JavaScript would round or unsign survive") {
    CHECK(rewritten("[-0, -0.0, 9007199254740993, -9007199254740993]") ==
          "[-0,-0,9007199254740993,-9007199254740993]");
}

TEST_CASE("text is escaped as JavaScript escapes it") {
    CHECK(rewritten(R"(["\/\u00e9\ud83d\ude00 \ud800\u0000\n\"\\"])") == R"(["/é😀 \ud800\u0000\n\"\\"])");
}
