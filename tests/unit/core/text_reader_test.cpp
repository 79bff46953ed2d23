#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
using namespace std::string_literals;

namespace {

// "code line:column"
std::string refusal(const std::string& text) {
    const Diagnostic found = failure_of([&] { rewritten(text); });
    return found.code + " " + std::to_string(found.line) + ":" + std::to_string(found.column);
}

}  // namespace

TEST_CASE("every way of saving a value reads as that value") {
    for (const char* text : {
             R"({"z":1,"a":[true,null,"x"]})",
             "\xef\xbb\xbf{\r\n\"z\": 1.0,\r\n\"a\": [true, null, \"x\"]\r\n}\r\n",
             "/* a */ {z: +1, // b\n 'a': [true, null, `x`,],}",
             "export default {z: 0x1, a: [true, null, '\\x78']};",
             "export const fx: Record<string, Array<{f: () => void}>> = {z: 1, a: [true, null, 'x']} as "
             "const",
             "'use strict'; module.exports = ({z: 10e-1, a: [true, null, '\\u{78}']})",
             "exports.fx = {z: 0b1, a: [true, null, 'x' as Name]}",
             "import type {T} from 't'\nconst fx = {z: 1., a: [true, null, 'x']} satisfies T\nexport default "
             "fx",
             "interface I {a: 1}\nexport type T = I | 'b'\nlet fx = {z: 1, a: [true, null, 'x']}\nexport {fx "
             "as default}",
             "export const fx = {z: 1, a: [true, null, 'x']}; export default fx",
         }) {
        CAPTURE(text);
        CHECK(rewritten(text) == R"({"z":1,"a":[true,null,"x"]})");
    }
}

TEST_CASE("UTF-16 is read in both byte orders, with or without a mark") {
    const std::string little = "[\0\"\0\xe9\0\x3d\xd8\0\xde\"\0]\0"s;
    const std::string big = "\0[\0\"\0\xe9\xd8\x3d\xde\0\0\"\0]"s;
    for (const std::string& text : {little, "\xff\xfe" + little, big, "\xfe\xff" + big}) {
        CHECK(rewritten(text) == "[\"é😀\"]");
    }
}

TEST_CASE("Infinity is null where three-nebula reads them alike, and an error elsewhere") {
    CHECK(rewritten("{life: Infinity, totalEmitTimes: 1e999}") == R"({"life":null,"totalEmitTimes":null})");
    CHECK(refusal("{max: Infinity}") == "non-finite-number 1:7");
    CHECK(refusal("{life: -Infinity}") == "non-finite-number 1:8");
    CHECK(refusal("{life: NaN}") == "non-finite-number 1:8");
    CHECK(refusal("{life: [Infinity]}") == "non-finite-number 1:9");
}

TEST_CASE("code is refused at its line, and never skipped") {
    for (const char* value : {"2 * 3", "'a' + 'b'", "Math.PI", "f()", "DOT", "`${a}`", "{...b}", "{[k]: 1}",
                              "{b}", "undefined", "new Date", "[1].map(f)", "true ? 1 : 2"}) {
        CAPTURE(value);
        CHECK(refusal("export default {\na: "s + value + "\n}").starts_with("computed-value 2:"));
    }
    CHECK(refusal("const a = {};\na.b = 1;\nexport default a") == "computed-value 2:1");
    CHECK(refusal("export const a = {}\nexport const b = {}") == "several-exports 2:1");
    CHECK(refusal("const a = {}") == "not-an-effect 1:1");
}

TEST_CASE("malformed text is refused at its place") {
    CHECK(refusal("{\"a\": 1,\n \"\\u0061\": 2}") == "duplicate-key 2:2");
    CHECK(refusal("{\"a\": 1\r \"b\": 2}") == "syntax 2:2");
    CHECK(refusal("[1,,2]") == "syntax 1:4");
    CHECK(refusal("[010]") == "syntax 1:2");
    CHECK(refusal("['img\\dot.png']") == "syntax 1:6");
    CHECK(refusal("{}\0{}"s) == "syntax 1:3");
    CHECK(refusal("[\"caf\xe9\"]") == "bad-encoding 1:6");
    CHECK(refusal("<!DOCTYPE html>") == "not-an-effect 1:1");
}

TEST_CASE("a duplicate is found among many keys") {
    std::string text = "{";
    for (int i = 0; i < 100'000; ++i) text += "k" + std::to_string(i) + ":1,";
    CHECK(refusal(text + "\nk7:1}") == "duplicate-key 2:1");
}

TEST_CASE("nesting is limited before it can exhaust the stack") {
    const std::string deepest = std::string(64, '[') + std::string(64, ']');
    CHECK(rewritten(deepest) == deepest);
    CHECK(refusal(std::string(100'000, '[')) == "limit-exceeded 1:65");
    CHECK(refusal("export default " + std::string(100'000, '(')) == "limit-exceeded 1:80");
}

TEST_CASE("a module that is cut off at any length gives a short error") {
    const std::string whole = fixture("effects/spark-module.js");
    for (std::size_t length = 0; length <= whole.rfind('}'); ++length) {
        const Diagnostic found = failure_of([&] { rewritten(whole.substr(0, length)); });
        REQUIRE(found.line > 0);
        REQUIRE(found.message.size() + found.excerpt.size() < 250);
    }
}
