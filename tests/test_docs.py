import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_the_reference_is_what_the_program_declares():
    made = subprocess.run(
        [sys.executable, "-X", "utf8", ROOT / "scripts" / "reference.py"], capture_output=True, check=True
    )
    assert (ROOT / "docs" / "reference.md").read_bytes() == made.stdout, "Run scripts/reference.py again."


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
