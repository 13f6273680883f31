"""Refusing what does not come from the workbench's own pages, in a browser on this computer."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mechforge.core.files import MEGABYTE

OWN_NAMES = ("127.0.0.1", "localhost")
FOLDER_HEADER = "Workbench-Folder"
UPLOAD_ADDRESS = "/start/upload"
"""It takes a file as it comes, and keeps to the limit of that file's reader."""
LARGEST_REQUEST = 8 * MEGABYTE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none';"
        " base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Stands before every route. `identity` is that of the folder which is served."""

    def __init__(self, app: ASGIApp, identity: str) -> None:
        self.app = app
        self.identity = identity

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self.refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("Host", "")
        # Another site can point a name of its own at this computer, and would then count as our origin.
        if host.partition(":")[0].lower() not in OWN_NAMES:
            return PlainTextResponse("The workbench answers only at 127.0.0.1 and localhost.", 403)
        is_a_reading = scope["method"] in ("GET", "HEAD")
        if _is_from_another_site(headers, host) and not (is_a_reading and _is_a_followed_link(headers)):
            return PlainTextResponse("The workbench takes requests only from its own pages.", 403)
        if headers.get(FOLDER_HEADER, self.identity) != self.identity:
            return PlainTextResponse("The workbench at this address now serves another folder.", 409)
        if "Transfer-Encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(headers.get("Content-Length", 0)) > LARGEST_REQUEST and scope["path"] != UPLOAD_ADDRESS:
            return PlainTextResponse(f"This is more than the limit of {LARGEST_REQUEST // MEGABYTE} MB.", 413)
        return None


def _is_from_another_site(headers: Headers, host: str) -> bool:
    """A browser says where a request comes from, in headers that no page can change."""
    origin = headers.get("Origin", f"http://{host}")
    site = headers.get("Sec-Fetch-Site", "none")
    return origin != f"http://{host}" or site not in ("same-origin", "none")


def _is_a_followed_link(headers: Headers) -> bool:
    return headers.get("Sec-Fetch-Dest") == "document"
