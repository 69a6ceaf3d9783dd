"""Downloads one file over https, with limits on its size and on the time taken."""

import base64
import io
import ssl
import threading
from concurrent.futures import Future
from email.message import Message
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from dented.content.install.source import redact_message, redact_url
from dented.content.text_files import megabytes
from dented.core.errors import Refusal
from dented.core.progress import Progress, no_progress
from dented.core.text import shorten

TIMEOUT_SECONDS = 120.0  # for the whole download
_SOCKET_TIMEOUT_SECONDS = 20.0
_CHUNK_BYTES = 65_536
_URL_PUNCTUATION = "%/:=&?~+!$,;'@()*[]"  # left as it is when a URL is quoted


class NotAFile(Refusal):
    """The server answered, but with something other than a file."""


class ErrorStatus(NotAFile):
    """The server answered with an error."""

    def __init__(self, status: int, phrase: str, headers: Message) -> None:
        super().__init__(f"The server answered {status} {phrase}. Check the address.")
        self.status = status
        self.phrase = phrase
        self.headers = headers


class Reply(NamedTuple):
    """A server's whole answer."""

    data: bytes
    headers: Message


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


def download(url: str, limit: int, progress: Progress) -> bytes:
    """Download a file, and refuse a web page."""
    data = get(url, limit, TIMEOUT_SECONDS, progress=progress).data
    if data[:1_000].lstrip().startswith(b"<"):
        raise NotAFile("It is a web page. Use the address of a file's download, or of a repository.")
    return data


def get(url: str, limit: int, seconds: float, accept: str = "*/*", progress: Progress = no_progress) -> Reply:
    """Download at most `limit` bytes within `seconds`, or refuse with the reason.

    The request runs on a thread, so that it has one deadline: a socket's timeout restarts with every byte.
    """
    future = Future[Reply]()
    is_abandoned = threading.Event()

    def report(stage: str, done: int, total: int) -> None:
        if is_abandoned.is_set():
            raise TimeoutError
        progress(stage, done, total)

    def run_request() -> None:
        try:
            future.set_result(_get(url, limit, accept, report))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run_request, daemon=True).start()
    try:
        return future.result(seconds)
    except HTTPError as error:
        error.close()
        reason = shorten(redact_message(str(error.reason), url))
        raise ErrorStatus(error.code, reason, error.headers) from None
    except (OSError, HTTPException, ValueError) as error:
        raise Refusal(_failure_message(error, url)) from None
    finally:
        is_abandoned.set()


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


def _get(url: str, limit: int, accept: str, progress: Progress) -> Reply:
    too_large = Refusal(f"It is larger than the limit of {megabytes(limit)}.")
    request = _request(url)
    request.add_header("Accept", accept)
    response: HTTPResponse
    with build_opener(_SecureRedirects).open(request, timeout=_SOCKET_TIMEOUT_SECONDS) as response:
        promised = response.length or 0
        if promised > limit:
            raise too_large
        received = io.BytesIO()
        while chunk := response.read(_CHUNK_BYTES):
            received.write(chunk)
            if received.tell() > limit:
                raise too_large
            progress("Downloading", received.tell(), promised)
        if received.tell() < promised:
            raise Refusal("The download was cut short. Try again.")
    return Reply(received.getvalue(), response.headers)
