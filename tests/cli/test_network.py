"""Fetching, from servers on loopback that each test starts."""
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from loopback import Server, endless, hang_up, redirect, reply, silence
from support import BLUE, RED, ToolTest, data_uri, effect, emitter, item, native_only, ref, sha256, textures_of

RED_PATH = "/" + sha256(RED)
RED_PATHS = [RED_PATH, *(f"{RED_PATH}.{extension}" for extension in
                         "png jpg gif webp avif bmp ico svg wav ogg flac mp3".split())]


class NetworkTest(ToolTest):
    def setUp(self):
        super().setUp()
        cache = tempfile.TemporaryDirectory()
        self.addCleanup(cache.cleanup)
        self.cache = Path(cache.name)
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        environment = mock.patch.dict(os.environ, {**direct, "NEBULA_CACHE_DIR": cache.name}, clear=True)
        environment.start()
        self.addCleanup(environment.stop)
        self.server = self.start_server()
        self.base = ["--asset-url", self.server.url]

    def start_server(self, certificate=None):
        server = Server(certificate)
        self.addCleanup(server.stop)
        return server

    def assert_packs(self, texture, data, *flags, **options):
        self.write("a.json", effect(texture))
        result = self.run_tool("pack", "a.json", *flags, **options)
        with zipfile.ZipFile(self.dir / "a.nebula") as bundle:
            self.assertEqual(bundle.read("assets/" + sha256(data)), data)
        (self.dir / "a.nebula").unlink()
        return result

    def assert_fails(self, code, texture, *flags, says=""):
        self.write("a.json", effect(texture))
        return self.assert_refused(code, "pack", "a.json", *flags, status=3 if code == "fetch-failed" else 1, says=says)

    def cached(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


class Consent(NetworkTest):
    def test_nothing_is_fetched_unasked_and_the_message_names_the_flag(self):
        url = self.server.serve("/dot.png", reply(RED))
        self.assertIn("--allow-network", self.assert_fails("asset-remote", url)["fix"])
        self.assertIn("--asset-url", self.assert_fails("asset-missing", ref(RED))["fix"])
        self.assertEqual(self.server.paths(), [])

    def test_an_asset_url_opens_only_that_base(self):
        other = self.start_server()
        self.assert_fails("asset-remote", other.serve("/dot.png", reply(RED)), *self.base)
        self.assert_fails("asset-remote", other.serve(RED_PATH + ".png", reply(RED)), *self.base)
        self.assertEqual((other.paths(), self.server.paths()), ([], RED_PATHS))

    def test_the_cache_is_no_way_round_the_flags(self):
        url = self.server.serve("/dot.png", reply(RED))
        self.assert_packs(url, RED, "--allow-network")
        self.assert_fails("asset-remote", url)
        self.assert_fails("asset-missing", ref(RED), "--allow-network")

    def test_what_is_at_hand_is_not_fetched(self):
        self.write("assets" + RED_PATH, RED)
        beside = item("BodySprite", texture=data_uri(BLUE), textureRef={"hash": sha256(BLUE)})
        self.write("b.json", {"version": 3, "emitters": [emitter([beside])]})
        self.run_tool("pack", "b.json", *self.base)
        for texture in [ref(RED), f"{self.server.url}{RED_PATH}.png"]:
            self.assert_packs(texture, RED, *self.base, "--allow-network")
        self.assertEqual(self.server.paths(), [])

    def test_a_base_is_an_http_url(self):
        self.write("a.json", effect(ref(RED)))
        for base in [self.dir.as_uri(), "assets", "http://", "", "/"]:
            self.assertIn("is not an http", self.run_tool("pack", "a.json", "--asset-url", base, status=2).messages)

    @native_only("Node.js fetches without libcurl")
    @unittest.skipUnless(sys.platform == "linux", "it needs LD_LIBRARY_PATH")
    def test_libcurl_is_needed_only_to_fetch(self):
        self.server.serve(RED_PATH, reply(RED))
        os.environ["LD_LIBRARY_PATH"] = str(self.write("lib/libcurl.so.4", "").parent)
        self.assert_packs(data_uri(RED), RED, *self.base, "--allow-network")
        self.assertIn("install libcurl", self.assert_fails("fetch-failed", ref(RED), *self.base)["fix"])


class Fetching(NetworkTest):
    def test_a_ref_is_asked_of_each_base_in_turn(self):
        down = self.start_server()
        down.refuse_connections()
        self.server.serve(f"/second{RED_PATH}?key=1", reply(RED))
        bases = [down.url, self.server.url + "/first", self.server.url + "/second/?key=1"]
        self.assert_packs(ref(RED), RED, *(f"--asset-url={base}" for base in bases), "--network-retries", 0)
        self.assertEqual(self.server.paths(), [*("/first" + path for path in RED_PATHS), f"/second{RED_PATH}?key=1"])

    def test_a_ref_is_found_under_the_name_that_a_base_url_export_gives_it(self):
        self.write("dot.json", effect(data_uri(RED)))
        self.run_tool("export", "dot.json", "--mode", "refs", "--base-url", "/fx/", "-o", "site")
        [name] = self.files("site/assets")
        self.server.serve(RED_PATH, reply(status=403))
        self.server.serve("/" + name, reply(RED))
        self.assert_packs(ref(RED), RED, *self.base)

    def test_the_fallback_page_of_an_app_does_not_end_the_search(self):
        app = self.start_server()
        for path in RED_PATHS:
            app.serve(path, reply(b"\n<!doctype html><div id=app></div>"))
        self.assert_fails("asset-missing", ref(RED), "--asset-url", app.url)
        self.server.serve(RED_PATH, reply(RED))
        self.assert_packs(ref(RED), RED, "--asset-url", app.url, *self.base)

    def test_an_unknown_content_encoding_is_ignored(self):
        for name in ["UTF-8", "none", "aws-chunked"]:
            self.assert_packs(self.server.serve(f"/{name}.png", reply(RED, Content_Encoding=name)), RED,
                              "--allow-network")
        self.assert_fails("fetch-failed", self.server.serve("/a.png", reply(RED, Content_Encoding="gzip")),
                          "--allow-network")

    def test_validators_hold_only_for_the_file_that_gave_them(self):
        def dated(data):
            whole = reply(data, Last_Modified="Thu, 01 Jan 2026 00:00:00 GMT")
            return lambda request: (reply(status=304) if request.headers["If-Modified-Since"] else whole)(request)

        old, new = self.server.serve("/1.png", dated(RED)), self.server.serve("/2.png", dated(BLUE))
        url = self.server.serve("/latest.png", redirect(old), redirect(old), redirect(new))
        for data in [RED, RED, BLUE]:
            self.assert_packs(url, data, "--allow-network")
        self.assertEqual(self.server.paths().count("/1.png"), 2)

    def test_a_url_is_asked_for_as_a_browser_would(self):
        self.server.serve("/my%20d%C3%B6t.png?v=1%0D%0AX", reply(gzip.compress(RED), Content_Encoding="gzip"))
        self.assert_packs(f" {self.server.url}/my döt.png?v=1\r\nX#part", RED, "--allow-network")

    def test_a_texture_ref_takes_the_url_beside_it_only_with_the_right_bytes(self):
        for data, status in [(BLUE, 1), (RED, 0)]:
            url = self.server.serve("/dot.png", reply(data))
            sprite = item("BodySprite", texture=url, textureRef={"hash": sha256(RED)})
            self.write("a.json", {"emitters": [emitter([sprite])]})
            found = self.diagnostics("pack", "a.json", "--allow-network", status=status)
            self.assertEqual([entry["code"] for entry in found], ["hash-mismatch"] * status)

    def test_every_tool_that_reads_textures_fetches(self):
        self.write("a.json", effect(self.server.serve("/dot.png", reply(RED))))
        self.run_tool("migrate", "a.json", "-o", "b.json", "--embed", "--allow-network")
        self.assertEqual(textures_of(self.read_json("b.json")), [data_uri(RED)])
        self.run_tool("export", "a.json", "--mode", "refs", "--allow-network")
        self.assertEqual(self.read("a/assets" + RED_PATH), RED)
        self.run_tool("verify", "a.json", "--allow-network")
        self.run_tool("step", "a.json", "--png", "fetched", "--allow-network")
        self.run_tool("step", "b.json", "--png", "embedded")
        self.assertEqual(self.read("fetched/frame-00060.png"), self.read("embedded/frame-00060.png"))

    def test_a_batch_asks_for_each_file_once(self):
        self.server.serve(RED_PATH, reply(RED))
        url = self.server.serve("/dot.png", reply(BLUE))
        for index in range(12):
            self.write(f"in/{index}.json", effect(ref(RED), url, ref(RED)))
        self.run_tool("pack", "in", "-o", "out", "-j", 4, "--no-cache", "--allow-network", *self.base)
        self.assertEqual(sorted(self.server.paths()), sorted([RED_PATH, "/dot.png"]))
        self.assertEqual((len(self.files("out")), self.cached()), (12, []))

    @unittest.skipUnless(shutil.which("openssl"), "openssl is not installed")
    def test_https_checks_the_certificate_and_never_falls_back_to_http(self):
        pem = self.dir / "server.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", pem, "-out", pem,
                        "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"], check=True, capture_output=True)
        secure = self.start_server(pem)
        url = secure.serve("/dot.png", reply(RED))
        self.assert_fails("fetch-failed", url, "--allow-network", says="certificate")
        os.environ["SSL_CERT_FILE"] = str(pem)
        self.assert_packs(url.removeprefix("https:"), RED, "--allow-network")
        down = secure.serve("/down", redirect(self.server.serve("/dot.png", reply(RED))))
        self.assert_fails("fetch-failed", down, "--allow-network", says="from https to http")
        self.assertEqual(self.server.paths(), [])


class BadServers(NetworkTest):
    def test_wrong_bytes_are_refused_and_not_kept(self):
        self.server.serve(RED_PATH, reply(BLUE))
        self.assert_fails("hash-mismatch", ref(RED), *self.base, says=sha256(BLUE))
        self.assert_fails("hash-mismatch", self.server.serve(RED_PATH + ".png", reply(BLUE)), "--allow-network")
        self.assertEqual(self.cached(), [])

    def test_only_images_and_sounds_are_taken(self):
        page = b"<html>private</html>"
        url = self.server.serve("/dot.png", reply(page, Content_Type="image/png"))
        self.assert_fails("asset-not-media", url, "--allow-network")
        self.server.serve("/" + sha256(page), reply(page))
        self.assert_fails("asset-not-media", ref(page), *self.base)
        self.assertEqual(self.cached(), [])

    def test_a_slow_server_times_out(self):
        for answer in [silence, endless(b"x", 0.02)]:
            self.server.serve(RED_PATH, answer)
            self.assert_fails("fetch-failed", ref(RED), *self.base, "--network-timeout", 0.3, "--network-retries", 0,
                              says="timed out")

    def test_a_file_that_is_cut_off_is_never_taken(self):
        for answer in [reply(RED[:40], length=len(RED)), reply(RED[:40], length=None), hang_up,
                       reply(b"28\r\n" + RED[:40] + b"\r\n", length=None, Transfer_Encoding="chunked")]:
            self.assert_fails("fetch-failed", self.server.serve("/dot.png", answer), "--allow-network",
                              "--network-retries", 0)
        self.assertEqual(self.cached(), [])
        self.assert_packs(self.server.serve("/dot.png", reply(RED, length=None)), RED, "--allow-network")

    def test_a_flaky_server_is_tried_again_from_the_start(self):
        self.server.serve(RED_PATH, reply(status=503), reply(RED[:40], length=len(RED)), reply(RED))
        self.assert_packs(ref(RED), RED, *self.base)
        self.assertEqual(len(self.server.paths()), 3)

    def test_retries_are_bounded_and_only_for_what_may_pass(self):
        for status, code, requests in [(503, "fetch-failed", 3), (403, "fetch-failed", 1), (206, "fetch-failed", 1),
                                       (304, "fetch-failed", 1), (404, "asset-missing", 1)]:
            self.server.requests.clear()
            self.server.serve(RED_PATH, reply(RED, status))
            self.assert_fails(code, ref(RED), *self.base, says=self.server.url)
            self.assertEqual(self.server.paths().count(RED_PATH), requests, status)

    def test_a_batch_gives_up_on_a_server_that_cannot_be_reached(self):
        self.server.accepts = False
        for index in range(5):
            self.write(f"in/{index}.json", effect(f"https://127.0.0.1:{self.server.server_port}/{index}.png"))
        found = self.diagnostics("pack", "in", "-j", 1, "--allow-network", "--network-retries", 1, status=3)
        self.assertEqual(([entry["code"] for entry in found], self.server.connections), (["fetch-failed"] * 5, 2))

    def test_a_server_that_asks_for_a_pause_gets_it(self):
        self.server.serve(RED_PATH, reply(status=429, Retry_After="1"), reply(RED))
        self.assert_packs(ref(RED), RED, *self.base)
        first, second = self.server.requests
        self.assertGreaterEqual(second.time - first.time, 1)

    def test_migrate_keeps_a_url_that_is_gone_but_stops_at_a_server_that_fails(self):
        url = self.server.serve("/dot.png", reply(status=500), reply(status=404))
        self.write("a.json", effect(url))
        arguments = ["migrate", "a.json", "-o", "b.json", "--allow-network", "--network-retries", 0]
        self.assert_refused("fetch-failed", *arguments, status=3)
        self.run_tool(*arguments)
        self.assertEqual(textures_of(self.read_json("b.json")), [url])

    def test_a_file_that_is_too_large_is_refused_however_it_comes(self):
        for answer in [reply(length=1 << 40), endless(bytes(4096), 0),
                       reply(gzip.compress(RED + bytes(1 << 20)), Content_Encoding="gzip")]:
            self.server.serve(RED_PATH, answer)
            found = self.assert_fails("limit-exceeded", ref(RED), *self.base, "--max-asset-bytes", "10kb")
            self.assertIn("--max-asset-bytes", found["fix"])

    def test_five_redirects_are_followed_and_no_more(self):
        urls = [self.server.serve("/0", reply(RED))]
        for hop in range(1, 7):
            urls.append(self.server.serve(f"/{hop}", redirect(urls[-1])))
        self.assert_packs(urls[5], RED, "--allow-network")
        self.assert_fails("fetch-failed", urls[6], "--allow-network", says="more than 5")

    def test_a_redirect_cannot_leave_http(self):
        for location in [self.write("private.png", RED).as_uri(), self.server.url.replace("http", "ftp") + "/dot.png"]:
            self.assert_fails("fetch-failed", self.server.serve("/away", redirect(location)), "--allow-network",
                              says="redirects away")

    def test_a_message_shows_no_password_or_token(self):
        base = self.server.url.replace("//", "//user:secret@") + "/?token=secret"
        for status, code in [(404, "asset-missing"), (403, "fetch-failed")]:
            self.server.serve(RED_PATH + "?token=secret", reply(status=status))
            found = self.assert_fails(code, ref(RED), "--asset-url", base, says=self.server.url)
            self.assertNotIn("secret", found["message"])


class Cache(NetworkTest):
    def test_a_ref_is_fetched_once_and_a_damaged_entry_again(self):
        self.server.serve(RED_PATH, reply(RED))
        for _ in range(2):
            self.assert_packs(ref(RED), RED, *self.base)
        self.assertEqual(len(self.server.paths()), 1)
        [entry] = self.cached()
        for damage in [b"", RED[:40], BLUE]:
            entry.write_bytes(damage)
            self.assert_packs(ref(RED), RED, *self.base)
            self.assertEqual(entry.read_bytes(), RED)
        self.assertEqual(len(self.server.paths()), 4)

    def test_a_url_is_checked_with_its_server_every_time(self):
        url = self.server.serve("/dot.png", reply(RED, ETag='"red"'), reply(status=304), reply(BLUE, ETag='"blue"'))
        for data in [RED, RED, BLUE]:
            self.assert_packs(url, data, "--allow-network")
        for entry in self.cached():
            entry.write_bytes(b"\0\n\n")
        self.assert_packs(url, BLUE, "--allow-network")
        sent = [request.headers["If-None-Match"] for request in self.server.requests]
        self.assertEqual(sent, [None, '"red"', '"red"', None])

    def test_with_the_server_down_a_cached_url_is_used_with_a_warning(self):
        url = self.server.serve("/dot.png", reply(RED))
        self.assert_packs(url, RED, "--allow-network")
        self.server.refuse_connections()
        flags = ["--allow-network", "--network-retries", 0]
        self.assertIn("warning[fetch-stale]", self.assert_packs(url, RED, *flags).messages)
        self.assertIn("warning[fetch-stale]", self.run_tool("verify", "a.json", *flags).messages)
        self.assert_fails("fetch-failed", url, *flags, "--no-cache")

    def test_a_cache_that_cannot_be_written_stops_nothing(self):
        self.server.serve(RED_PATH, reply(RED))
        self.assert_packs(ref(RED), RED, *self.base, "--cache-dir", self.write("file", "kept"))
        self.assertEqual((self.read("file"), self.cached()), (b"kept", []))

    def test_parallel_builds_share_one_cache(self):
        large = RED + bytes(2 << 20)
        self.server.serve("/" + sha256(large), reply(large))
        self.write("a.json", effect(ref(large)))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda index: self.run_tool("pack", "a.json", "-o", f"out/{index}", *self.base), range(16)))
        self.assertEqual(len({self.read(f"out/{index}") for index in range(16)}), 1)
        self.assertEqual([sha256(entry.read_bytes()) for entry in self.cached()], [sha256(large)])
