"""Who may talk to the server. Whoever gets past here sees the player's hand and can play it.

Listening on loopback keeps other machines out. The token, which is the first part of every path, keeps
out other users of this machine. `Host` stops a site that points its own name at 127.0.0.1, and `Origin`
stops a site that has somehow learnt the address.
"""

import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._admits(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("Forbidden", 403)(scope, receive, send)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        port = scope["server"][1]
        host, origins = headers.get("host"), headers.getlist("origin")
        if host not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            return False
        # A browser names the origin of every WebSocket, but not of a page that was typed in.
        if (origins or scope["type"] == "websocket") and origins != [f"http://{host}"]:
            return False
        offered = scope["raw_path"].removeprefix(b"/").partition(b"/")[0]
        return secrets.compare_digest(offered, self._token)
