"""What the server offers under its token: the files of `static/`, and the socket.

The files are read once into a table, so no request ever names a path on the disk.
"""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router, WebSocketRoute

from durnius_p2p.ui.web.tabs import Tabs

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

# Nothing inline and nothing from elsewhere. The cards are SVG images that the page composes, hence
# `data:`. With trusted types required and none allowed, the browser refuses to turn any string into markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def site(token: str, tabs: Tabs) -> Router:
    files = {
        path.relative_to(STATIC).as_posix(): (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in STATIC.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    async def file(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in files:
            return PlainTextResponse("Not found", 404, _HEADERS)
        content, media_type = files[name]
        policy = _POLICY.format(host=request.headers["host"])
        return Response(content, 200, _HEADERS | {"Content-Security-Policy": policy}, media_type)

    return Router([WebSocketRoute(f"/{token}/socket", tabs.serve), Route(f"/{token}/{{name:path}}", file)])
