"""Finds the newest release of Foundry's pf2e system on GitHub, and downloads its `json-assets.zip`."""

import hashlib
import math
import os
import re
import time
from typing import NamedTuple
from urllib.parse import urljoin

import msgspec

from dented.content.install import https
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.progress import Progress, no_progress
from dented.core.text import counted

RELEASES_URL = "https://api.github.com/repos/foundryvtt/pf2e/releases?per_page=100"
URL_VARIABLE = "DENTED_BESTIARY_RELEASES"  # names another list of releases, such as a mirror's

_ASSET_NAME = "json-assets.zip"
_TAG = re.compile(r"pf2e-([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})")
_NEXT_PAGE = re.compile(r'<([^<>]+)>\s*;\s*rel="next"')
_MAX_PAGES = 10
_DOWNLOAD_SECONDS = 1_800.0
_BY_HAND = (
    f"You can also download {_ASSET_NAME} from https://github.com/foundryvtt/pf2e/releases, "
    f"and run: dented pack add {_ASSET_NAME}"
)


class _Asset(msgspec.Struct):
    name: str
    browser_download_url: str
    state: str = "uploaded"
    size: int = 0
    digest: str | None = None


class _Release(msgspec.Struct):
    tag_name: str
    draft: bool = False
    prerelease: bool = False
    assets: list[_Asset] = []


class _Candidate(NamedTuple):
    version: tuple[int, ...]
    asset: _Asset


def download_newest(progress: Progress) -> tuple[str, bytes]:
    """Return the newest release's version and zip, or refuse with the reason and another way to get it."""
    try:
        version, asset = _newest(progress)
        progress("Downloading", 0, asset.size)
        data = _get(asset.browser_download_url, limits.ZIP_BYTES, _DOWNLOAD_SECONDS, "*/*", progress).data
        _verify(data, asset)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_BY_HAND}") from None
    return ".".join(map(str, version)), data


def _newest(progress: Progress) -> _Candidate:
    """Take the highest version on the first page that has any. GitHub lists the latest releases first.

    `releases/latest` will not do, since it can be a release of Starfinder or of a module.
    """
    url = os.environ.get(URL_VARIABLE) or RELEASES_URL
    for _ in range(_MAX_PAGES):
        progress("Finding the newest release", 0, 0)
        reply = _get(url, limits.PACK_BYTES, https.TIMEOUT_SECONDS, "application/vnd.github+json")
        try:
            candidates = _candidates(msgspec.json.decode(reply.data, type=list[_Release]))
            next_page = _NEXT_PAGE.search(reply.headers.get("Link", ""))
            if next_page:
                url = urljoin(url, next_page[1])
        except (msgspec.DecodeError, RecursionError, ValueError):
            raise Refusal("The answer was not GitHub's list of releases. Check the connection.") from None
        if candidates:
            return max(candidates, key=lambda candidate: candidate.version)
        if not next_page:
            break
    raise Refusal(f"No finished pf2e release on GitHub has a {_ASSET_NAME}.")


def _candidates(releases: list[_Release]) -> list[_Candidate]:
    candidates = []
    for release in releases:
        tag = _TAG.fullmatch(release.tag_name)
        if not tag or release.draft or release.prerelease:
            continue
        for asset in release.assets:
            if asset.name == _ASSET_NAME and asset.state == "uploaded":
                candidates.append(_Candidate(tuple(map(int, tag.groups())), asset))
    return candidates


def _get(url: str, limit: int, seconds: float, accept: str, progress: Progress = no_progress) -> https.Reply:
    try:
        return https.get(url, limit, seconds, accept, progress)
    except https.ErrorStatus as error:
        raise Refusal(_status_message(error)) from None


def _status_message(error: https.ErrorStatus) -> str:
    """Explain an error, with how long to wait if it is a rate limit."""
    retry_after = _whole_number(error.headers.get("Retry-After", ""))
    is_used_up = error.headers.get("X-RateLimit-Remaining") == "0"
    if error.status != 429 and not (error.status == 403 and (retry_after or is_used_up)):
        return f"GitHub answered {error.status} {error.phrase}. Try again later."
    seconds: float = retry_after
    if is_used_up and not retry_after:
        seconds = _whole_number(error.headers.get("X-RateLimit-Reset", "")) - time.time()
    minutes = max(1, math.ceil(seconds / 60))
    return f"GitHub's rate limit for your network is used up. Try again in {counted(minutes, 'minute')}."


def _whole_number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else 0


def _verify(data: bytes, asset: _Asset) -> None:
    if len(data) < asset.size:
        raise Refusal("The download was cut short. Try again.")
    method, _, expected = (asset.digest or "").partition(":")
    if method == "sha256" and hashlib.sha256(data).hexdigest() != expected.lower():
        raise Refusal("The download does not match the release's checksum. Try again.")
