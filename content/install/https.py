"""Fetches one file over https, within a size and a time."""

import base64
import ssl
import threading
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from dented.content.install.bundle import Bundle
from dented.content.install.source import shown, without_secrets
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import shorten

SECONDS = 120.0
_SILENT_SECONDS = 20.0


class NoFile(Refusal):
    """The server answered, but with something other than a file."""


class _SecureRedirects(HTTPRedirectHandler):
    def redirect_request(
        self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> Request | None:
        fp.close()  # or else its body would be read whole, however long
        if urlsplit(newurl).scheme != "https":
            raise Refusal(f"It redirects to {shorten(shown(newurl), 90)}, and only https is accepted.")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(url: str) -> Bundle:
    """A socket's timeout starts again with every byte, so a thread holds the whole to one deadline."""
    outcome = Future[bytes]()

    def work() -> None:
        try:
            outcome.set_result(_get(url))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return Bundle.of_one(unquote(urlsplit(url).path.rpartition("/")[2]), outcome.result(SECONDS))
    except HTTPError as error:
        error.close()
        reason = shorten(without_secrets(str(error.reason), url))
        raise NoFile(f"The server answered {error.code} {reason}. Check the address.") from None
    except (OSError, HTTPException, ValueError) as error:
        raise Refusal(_cause(error, url)) from None


def _cause(error: Exception, url: str) -> str:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return "The server took too long to send it. Try again later."
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"The server's certificate cannot be trusted ({cause.verify_message}). Check the address."
    words = without_secrets(str(getattr(cause, "strerror", None) or cause), url)
    return f"It cannot be downloaded: {shorten(words, 200)}. Check the address and the connection."


def _request(url: str) -> Request:
    parts = urlsplit(url)
    if parts.scheme != "https":
        raise Refusal("Only https is accepted. Add the pack again from an https URL.")
    login, _, host = parts.netloc.rpartition("@")
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    request = Request(parts._replace(netloc=host, path=path, query=query).geturl())
    request.add_header("User-Agent", "dented")
    if login:
        pair = unquote(login if ":" in login else f"{login}:")
        request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(pair.encode()).decode()}")
    return request


def _get(url: str) -> bytes:
    too_large = Refusal(f"It is larger than the limit of {megabytes(limits.PACK_BYTES)}.")
    response: HTTPResponse
    with build_opener(_SecureRedirects).open(_request(url), timeout=_SILENT_SECONDS) as response:
        if (response.length or 0) > limits.PACK_BYTES:
            raise too_large
        data: bytes = response.read(limits.PACK_BYTES + 1)
        if len(data) > limits.PACK_BYTES:
            raise too_large
        if response.length:
            raise Refusal("The download was cut short. Try again.")
    if data.lstrip().startswith(b"<"):
        raise NoFile("It is a web page, not a pack. Use the address of the raw file, or of the repository.")
    return data
