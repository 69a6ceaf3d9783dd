"""Installing the bestiary from a zip, and from a loopback server that answers as GitHub does."""

import json
import zipfile

import pytest

from dented.content.install import releases
from tests.content.importers.shapes import item, npc
from tests.content.install.test_fetch import add, alone, certificate, refused, server  # noqa: F401
from tests.support.dashboard import HeadlessDashboard
from tests.support.playing import Table


@pytest.fixture
def assets(tmp_path):
    with zipfile.ZipFile(tmp_path / "assets.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for book, hp in (("Ancient", 11), ("Modern", 22)):
            actor = npc("Mudling", ["ooze"], hp=hp)
            actor["system"]["details"]["publication"] = {"title": book, "remaster": book == "Modern"}
            file.writestr(f"packs/{book}.json", json.dumps([actor]))
    return tmp_path / "assets.zip"


def test_a_bare_name_is_the_remasters_and_the_catalogue_filters(assets):
    assert "pack add bestiary" in Table("pf2e").refused("add mudling")
    add(assets)
    assert Table("pf2e", "add mudling")["Mudling"]["hp"] == 22
    assert Table("pf2e", "add mudling-ancient")["Mudling"]["hp"] == 11
    assert HeadlessDashboard("pf2e").type("alevel:2-4 trait:ooze book:anc<enter>")["Mudling"]["hp"] == 11


def test_a_zip_bomb_is_refused(assets):
    with zipfile.ZipFile(assets, "a", zipfile.ZIP_DEFLATED) as file:
        file.writestr("packs/bomb.json", bytes(5_000_000))
    assert "past the limit" in refused(assets)


def test_rate_limits_pages_redirects_and_a_short_download(request, assets, monkeypatch):
    github = request.getfixturevalue("server")
    root = f"https://{github.host}"
    monkeypatch.setenv(releases.URL_VARIABLE, f"{root}/1")
    github.pages["/1"] = (403, {"Retry-After": "120"}, b"")
    assert "2 minutes" in refused("bestiary")

    data = assets.read_bytes()
    files = [{"name": "json-assets.zip", "browser_download_url": f"{root}/get", "size": len(data)}]
    first = [
        {"tag_name": "sf2e-9.0.0", "assets": files},
        {"tag_name": "pf2e-8.0.0", "prerelease": True, "assets": files},
    ]
    github.pages["/1"] = (200, {"Link": f'<{root}/2>; rel="next"'}, json.dumps(first).encode())
    github.pages["/2"] = json.dumps([{"tag_name": "pf2e-7.1.0", "assets": files}]).encode()
    github.pages["/get"] = (302, {"Location": f"{root}/zip"}, b"")
    github.pages["/zip"] = data[:-9]
    assert "cut short" in refused("bestiary")
    github.pages["/zip"] = data
    assert add("bestiary").version == "7.1.0"


def test_shared_texts_are_filled_in_and_missing_ones_leave_the_name(assets):
    actor = npc("Reedling", hp=9)
    actor["items"] = [
        item("action", "Tangle", "<p>@Localize[Game.Glossary.Tangle]</p>"),
        item("action", "Sway", "<p>@Localize[Game.Glossary.Sway]</p>"),
    ]
    with zipfile.ZipFile(assets, "a") as file:
        file.writestr("packs/reeds.json", json.dumps([actor]))
        file.writestr("lang/en.json", json.dumps({"Game": {"Glossary": {"Tangle": '<p>It "holds" on.</p>'}}}))
    add(assets)
    abilities = Table("pf2e", "add reedling")["Reedling"]["abilities"]
    assert {each["name"]: each.get("text") for each in abilities} == {
        "Tangle": 'It "holds" on.',
        "Sway": None,
    }


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({f"packs/{n}.txt": "" for n in range(5_001)}, "5,000 files"),
        ({"packs/cut.json": '[{"type": "npc"'}, "not the JSON"),
    ],
)
def test_a_bad_zip_installs_nothing(assets, files, words):
    with zipfile.ZipFile(assets, "a") as file:
        for name, text in files.items():
            file.writestr(name, text)
    assert words in refused(assets)


def test_a_damaged_bestiary_is_named_and_stops_nothing_else(assets, home):
    add(assets)
    (database,) = home.glob("packs/*/*.sqlite")
    database.write_bytes(database.read_bytes()[:5_000])
    table = Table("pf2e", "add wood-door")
    assert "dented pack update bestiary" in table.refused("add mudling")


def test_the_catalogue_says_what_a_foe_is_worth(assets):
    add(assets)
    dashboard = HeadlessDashboard("pf2e", "add creature x4 as Hero hp=9 level=3 pc", size=(120, 30))
    assert "XP, making the scene" in dashboard.type("amudling").text
