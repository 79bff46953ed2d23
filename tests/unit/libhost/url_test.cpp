#include "libhost/http/url.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("only http and https with a host are fetched") {
    for (const char* url : {"http://example.test", "HTTPS://example.test:8/a?b"}) CHECK(is_http_url(url));
    for (const char* url : {"", "example.test", "http://", "http:///a", "ftp://example.test", "file:///a"})
        CHECK_FALSE(is_http_url(url));
}

TEST_CASE("a URL is asked for as a browser on an https page would") {
    CHECK(request_url("//example.test/red dot\u00e9.png#top") == "https://example.test/red%20dot%C3%A9.png");
}

TEST_CASE("a token on a base stays at the end") {
    CHECK(url_with_name("https://example.test/a?token=1", "b") == "https://example.test/a/b?token=1");
    CHECK(url_with_name("https://example.test/a/", "b") == "https://example.test/a/b");
}

TEST_CASE("a message shows neither a password nor a query") {
    CHECK(shown_url("https://me:secret@example.test/a@2x.png?token=1") == "https://example.test/a@2x.png");
}
