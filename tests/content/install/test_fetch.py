"""Git and https, with local repositories and a server on the loopback address."""

import base64
import shutil
import ssl
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from dented.content.install import git, https, installer
from dented.content.install.source import Address, read_address
from dented.content.packs import discovery
from dented.core import limits
from dented.core.errors import Refusal

PACK = b'[pack]\nid = "far"\nrules = "pf2e"\nversion = "1"\n[items.cart]\nhp = 9\n'
pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and shutil.which("openssl")), reason="These need git and openssl"
)


def add(source):
    return installer.add(read_address(str(source))).pack


def refused(source):
    with pytest.raises(Refusal) as caught:
        add(source)
    assert not discovery.installed()
    return str(caught.value)


def run_git(folder, *words, given=None):
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    done = subprocess.run(["git", *who, *words], cwd=folder, input=given, capture_output=True, check=True)
    return done.stdout.decode().strip()


def commit(folder):
    run_git(folder, "add", "-A")
    run_git(folder, "commit", "-m", "Change")


@pytest.fixture(autouse=True)
def alone(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("GIT_SSL_CAINFO", raising=False)


@pytest.fixture
def repo(tmp_path):
    folder = tmp_path / "my repo"
    folder.mkdir()
    run_git(folder, "init")
    (folder / "pack.toml").write_bytes(PACK)
    commit(folder)
    return folder


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "loopback.pem"
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=loopback"
    command = ["openssl", *words.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*command, "-keyout", file.with_suffix(".key"), "-out", file], check=True, capture_output=True
    )
    return file


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.logins.append(self.headers["Authorization"])
        page = self.server.pages.get(path, (404, {}, b""))
        if callable(page):
            page = page()
        elif isinstance(page, bytes):
            page = (200, {}, page)
        status, headers, body = page
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def shutdown_request(self, request):
        """Without TLS's own goodbye, git takes every answer to have been cut short."""
        request.settimeout(0)
        with suppress(OSError):
            request.unwrap()
        super().shutdown_request(request)

    def handle_error(self, *_):
        pass


@pytest.fixture
def server(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    with Server(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.pages = {"/far.toml": PACK}
        server.logins = []
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_repository_gives_what_is_committed_and_updates(repo):
    (repo / "pack.toml").write_bytes(PACK.replace(b'"1"', b'"2"'))
    pack = add(repo.as_uri())
    assert pack.version == "1"
    commit(repo)
    assert installer.update(pack).pack.version == "2"


def test_a_bare_repository_with_one_file(repo, tmp_path):
    run_git(repo, "mv", "pack.toml", "far.toml")
    commit(repo)
    run_git(tmp_path, "clone", "--bare", repo, "far.git")
    assert add(tmp_path / "far.git").id == "far"


def test_an_empty_repository(tmp_path):
    run_git(tmp_path, "init", "--bare", "empty.git")
    assert "no commits" in refused(tmp_path / "empty.git")


def test_no_hook_filter_or_submodule_acts(repo, tmp_path):
    (repo / ".gitattributes").write_text("* filter=mark\n")
    (repo / ".gitmodules").write_text('[submodule "inner"]\npath = inner.toml\nurl = ./absent\n')
    run_git(repo, "add", "-A")
    run_git(
        repo,
        "update-index",
        "--add",
        "--cacheinfo",
        f"160000,{run_git(repo, 'rev-parse', 'HEAD')},inner.toml",
    )
    run_git(repo, "commit", "-m", "More")
    mark = tmp_path / "mark"
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    for name in ("post-checkout", "reference-transaction"):
        (hooks / name).write_text(f"#!/bin/sh\ntouch '{mark}'\n")
        (hooks / name).chmod(0o755)
    run_git(repo, "config", "--global", "core.hooksPath", hooks)
    run_git(repo, "config", "--global", "filter.mark.smudge", f"touch '{mark}'")
    assert add(repo.as_uri()).id == "far"
    assert not mark.exists()


def test_a_link_in_a_repository(repo, tmp_path):
    (repo / "more.toml").symlink_to(tmp_path / "secret.toml")
    commit(repo)
    assert "more.toml: It is a link" in refused(repo.as_uri())


@pytest.mark.parametrize("as_source", [str, lambda repo: repo.as_uri()], ids=["folder", "repository"])
def test_a_link_to_another_kind_of_file_is_left_out(repo, as_source):
    (repo / "build.sh").write_text("")
    (repo / "build").symlink_to("build.sh")
    commit(repo)
    result = installer.add(read_address(as_source(repo)))
    assert (result.pack.id, list(result.left_out.values())) == ("far", [["build"]])


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such names")
def test_names_that_are_not_utf_8_stay_apart(repo):
    (repo / "\udce8.toml").write_text("[items.ski]\nhp = 1")
    (repo / "\udce9.toml").write_text("[items.skate]\nhp = 1")
    commit(repo)
    assert {"ski", "skate"} <= {entry.id for entry in add(repo.as_uri()).entries}


def test_sheets_in_a_repository_are_named_after_its_folder(repo):
    (repo / "pack.toml").unlink()
    (repo / "doors.csv").write_text("name,hp\nGate,4")
    commit(repo)
    assert installer.add(Address("git", str(repo / ".git"), "pf2e")).pack.id == "my-repo"


def test_a_crafted_tree_cannot_climb(repo, home):
    blob = run_git(repo, "rev-parse", "HEAD:pack.toml")
    inner = run_git(repo, "mktree", given=f"100644 blob {blob}\tescaped.toml\n".encode())
    tree = run_git(repo, "mktree", given=f"040000 tree {inner}\t..\n100644 blob {blob}\tpack.toml\n".encode())
    run_git(repo, "update-ref", "HEAD", run_git(repo, "commit-tree", tree, "-m", "Climb"))
    assert add(repo.as_uri()).id == "far"
    assert not list(home.rglob("escaped.toml"))


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_CLONE_BYTES", "larger than"), ("TIMEOUT_SECONDS", "too long")]
)
def test_the_limits_on_a_repository(repo, monkeypatch, limit, words):
    monkeypatch.setattr(git, limit, 0)
    assert words in refused(repo.as_uri())


def test_without_git(repo, monkeypatch):
    monkeypatch.setenv("PATH", str(repo))
    assert "git is not installed" in refused(repo.as_uri())


def test_a_download_follows_redirects_and_updates(server):
    server.pages["/caf%C3%A9%20pack"] = (302, {"Location": "/far.toml"}, b"")
    pack = add(f"https://{server.host}/café pack")
    server.pages["/far.toml"] = PACK.replace(b'"1"', b'"2"')
    assert installer.update(pack).pack.version == "2"


def test_a_password_is_sent_but_not_passed_on_or_shown(server):
    server.pages["/old.toml"] = (302, {"Location": "/far.toml"}, b"")
    url = f"https://me:hunter2@{server.host}/old.toml?token=hunter3"
    assert "hunter" not in refused(url.replace("old", "absent")) + refused(
        url.replace("old.toml", "absent.git")
    )
    assert str(read_address(url)) == f"https://{server.host}/old.toml"
    add(url)
    assert server.logins[-2:] == [f"Basic {base64.b64encode(b'me:hunter2').decode()}", None]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ((404, {}, b""), "404"),
        ((200, {}, b"<!doctype html>"), "web page"),
        ((200, {"Content-Length": 999}, PACK), "cut short"),
        ((200, {"Content-Length": 10**9}, PACK), "larger than"),
        ((200, {}, PACK + b"#" * 1_000), "larger than"),
        ((302, {"Location": "/far.toml"}, b""), "302"),
    ],
)
def test_a_bad_answer(server, monkeypatch, page, words):
    monkeypatch.setattr(limits, "PACK_BYTES", 1_000)
    server.pages["/far.toml"] = page
    assert words in refused(f"https://{server.host}/far.toml")


def test_a_redirect_to_plain_http(server):
    for path in ("/far.toml", "/far.git/info/refs"):
        server.pages[path] = (302, {"Location": f"http://{server.host}{path}"}, b"")
    assert "only https" in refused(f"https://{server.host}/far.toml")
    assert '"http" not supported' in refused(f"https://{server.host}/far.git").replace(
        "disabled", "not supported"
    )


def test_an_untrusted_certificate(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "cannot be trusted" in refused(f"https://{server.host}/far.toml")


@pytest.mark.parametrize("name", ["far.toml", "far.git"])
def test_a_server_that_never_answers(server, monkeypatch, name):
    over = threading.Event()

    def hang():
        over.wait()
        return 500, {}, b""

    server.pages = {"/far.toml": hang, "/far.git/info/refs": hang}
    monkeypatch.setattr(https, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(git, "TIMEOUT_SECONDS", 0.05)
    try:
        assert "too long" in refused(f"https://{server.host}/{name}")
    finally:
        over.set()


def test_a_private_repository_asks_no_questions(server):
    server.pages["/far.git/info/refs"] = (401, {"WWW-Authenticate": 'Basic realm="packs"'}, b"")
    assert "private" in refused(f"https://{server.host}/far.git")


@pytest.mark.parametrize(
    ("page", "entries"),
    [
        ("", ["cart"]),
        ("?tab=readme-ov-file#readme", ["cart"]),
        (".git#readme", ["cart"]),
        ("/tree/next/draft", ["cart", "sled"]),
        ("/-/tree/next/draft/inner", None),
        ("/blob/next/draft/pack.toml#L3", ["cart", "sled"]),
        ("/blob/main/loose.toml?plain=1", ["raft"]),
    ],
)
def test_the_address_in_a_browsers_bar(server, repo, page, entries):
    (repo / "pyproject.toml").write_text('[project]\nname = "far"\n')
    commit(repo)
    run_git(repo, "checkout", "-b", "next/draft")
    (repo / "sled.toml").write_text("[items.sled]\nhp = 1\n")
    commit(repo)
    run_git(repo, "checkout", "-")
    run_git(repo, "update-server-info")
    for file in (repo / ".git").rglob("*"):
        for root in ("/you/far", "/you/far.git") if file.is_file() else ():
            server.pages[f"{root}/{file.relative_to(repo / '.git').as_posix()}"] = file.read_bytes()
    url = f"https://{server.host}/you/far{page}"
    server.pages[urlsplit(url).path] = b"<!doctype html>"
    server.pages["/you/far/raw/main/loose.toml"] = PACK.replace(b"cart", b"raft")
    if entries is None:
        assert "no folder 'inner'" in refused(url)
    else:
        assert [entry.id for entry in add(url).entries] == entries


def test_an_ssh_alias_and_gits_own_reason(repo, server):
    run_git(repo, "config", "--global", f"url.{repo.as_uri()}.insteadOf", "forge:you/far.git")
    assert "not found" in refused(f"https://{server.host}/you/absent")
    assert add("forge:you/far.git").id == "far"


def test_a_sheet_from_the_web_keeps_its_game_for_updates(server):
    server.pages["/doors.csv"] = b"name,def\nHatch,4"
    pack = installer.add(replace(read_address(f"https://{server.host}/doors.csv"), rules="tls")).pack
    server.pages["/doors.csv"] += b"\nPipe,2"
    assert installer.update(pack).changes.added == [("items", "pipe")]
