"""Downloads one file over https, with limits on its size and on the time taken."""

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
from dented.content.install.source import redact_message, redact_url
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import shorten

TIMEOUT_SECONDS = 120.0  # for the whole download
_SOCKET_TIMEOUT_SECONDS = 20.0
_URL_PUNCTUATION = "%/:=&?~+!$,;'@()*[]"  # left as it is when a URL is quoted


class NotAFile(Refusal):
    """The server answered, but with something other than a file."""


class _SecureRedirects(HTTPRedirectHandler):
    """Follows redirects to https URLs only."""

    def redirect_request(
        self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> Request | None:
        """Refuse the redirect unless it is to https."""
        fp.close()  # or else its body would be read whole, however long
        if urlsplit(newurl).scheme != "https":
            raise Refusal(f"It redirects to {shorten(redact_url(newurl), 90)}, and only https is accepted.")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(url: str) -> Bundle:
    """Download a single-file pack.

    The request runs on a thread, so that it has one deadline: a socket's timeout restarts with every byte.
    """
    future = Future[bytes]()

    def run_request() -> None:
        try:
            future.set_result(_get(url))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run_request, daemon=True).start()
    try:
        file_name = unquote(urlsplit(url).path.rpartition("/")[2])
        return Bundle.single_file(file_name, future.result(TIMEOUT_SECONDS))
    except HTTPError as error:
        error.close()
        reason = shorten(redact_message(str(error.reason), url))
        raise NotAFile(f"The server answered {error.code} {reason}. Check the address.") from None
    except (OSError, HTTPException, ValueError) as error:
        raise Refusal(_failure_message(error, url)) from None


def _failure_message(error: Exception, url: str) -> str:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return "The server took too long to send it. Try again later."
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"The server's certificate cannot be trusted ({cause.verify_message}). Check the address."
    reason = redact_message(str(getattr(cause, "strerror", None) or cause), url)
    return f"It cannot be downloaded: {shorten(reason, 200)}. Check the address and the connection."


def _request(url: str) -> Request:
    """Build a request whose login is sent to the first URL only, and not after a redirect."""
    parts = urlsplit(url)
    if parts.scheme != "https":
        raise Refusal("Only https is accepted. Add the pack again from an https URL.")
    login, _, host = parts.netloc.rpartition("@")
    path = quote(parts.path, safe=_URL_PUNCTUATION)
    query = quote(parts.query, safe=_URL_PUNCTUATION)
    request = Request(parts._replace(netloc=host, path=path, query=query).geturl())
    request.add_header("User-Agent", "dented")
    if login:
        user, _, password = login.partition(":")
        credentials = base64.b64encode(unquote(f"{user}:{password}").encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    return request


def _get(url: str) -> bytes:
    too_large = Refusal(f"It is larger than the limit of {megabytes(limits.PACK_BYTES)}.")
    response: HTTPResponse
    with build_opener(_SecureRedirects).open(_request(url), timeout=_SOCKET_TIMEOUT_SECONDS) as response:
        if (response.length or 0) > limits.PACK_BYTES:
            raise too_large
        data: bytes = response.read(limits.PACK_BYTES + 1)
        if len(data) > limits.PACK_BYTES:
            raise too_large
        if response.length:  # the bytes that were promised and have not come
            raise Refusal("The download was cut short. Try again.")
    if data.lstrip().startswith(b"<"):
        raise NotAFile("It is a web page, not a pack. Use the address of the raw file, or of the repository.")
    return data
