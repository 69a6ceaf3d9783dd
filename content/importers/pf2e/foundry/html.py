"""Foundry's rich text as plain text."""

import html
import re

from dented.core.text import clean

_BREAK = re.compile(r"</?(?:p|br|hr|li|div|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINK = re.compile(r"@\w{1,20}\[((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})\](?:\{([^{}]{0,200})\})?")
_OVERLONG_ENTITY = re.compile(r"&#(?=[0-9]{9})")


def _label(link: re.Match[str]) -> str:
    return link[2] or link[1].partition("|")[0].rpartition(".")[2]


def plain(text: str) -> str:
    """One line for each paragraph, with links reduced to their labels."""
    text = _LINK.sub(_label, _TAG.sub("", _BREAK.sub("\n", text)))
    text = clean(html.unescape(_OVERLONG_ENTITY.sub("#", text)), lines=True)
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))
