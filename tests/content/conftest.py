"""Fixtures that write a pack and list its problems."""

import pytest

from dented.content.packs.validator import check_pack


@pytest.fixture
def write(tmp_path):
    """Writes a pack's file. Text without a [pack] table is given one."""

    def write(text, rules="pf2e", name="test.toml", pack="test"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if pack and "[pack]" not in text.lower():
            text = f'[pack]\nid = "{pack}"\nrules = "{rules}"\n{text}'
        file.write_text(text, encoding="utf-8")
        return file

    return write


@pytest.fixture
def problems(write):
    """Each problem's message, by its entry and key."""

    def problems(text, rules="pf2e"):
        found = check_pack(write(text, rules)).problems
        by_place = {f"{problem.entry} {problem.key}".strip(): problem.message for problem in found}
        assert len(by_place) == len(found)
        return by_place

    return problems
