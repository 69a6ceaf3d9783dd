"""Converts Foundry's rich text to plain text."""

import html
import re

from dented.core.text import clean

_BLOCK_TAG = re.compile(r"</?(?:p|br|hr|li|div|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# @UUID[target]{label}, where the label is optional and the target may have brackets of its own.
_LINK = re.compile(
    r"@\w{1,20}\[(?P<target>(?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})\](?:\{(?P<label>[^{}]{0,200})\})?"
)
_OVERLONG_ENTITY = re.compile(r"&#(?=[0-9]{9})")  # `html.unescape` fails on a very long number


def plain_text(markup: str) -> str:
    """Return one line for each paragraph, with tags removed and links reduced to their labels."""
    text = _BLOCK_TAG.sub("\n", markup)
    text = _ANY_TAG.sub("", text)
    text = _LINK.sub(_link_label, text)
    text = html.unescape(_OVERLONG_ENTITY.sub("#", text))
    lines = [" ".join(line.split()) for line in clean(text, lines=True).split("\n")]
    return "\n".join(line for line in lines if line)


def _link_label(link: re.Match[str]) -> str:
    """Return a link's label, or else the last name in its target."""
    if link["label"]:
        return link["label"]
    dotted_name = link["target"].partition("|")[0]
    return dotted_name.rpartition(".")[2]
