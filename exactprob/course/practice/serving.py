"""A preview of the site that only this computer can reach."""

from __future__ import annotations

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_USUAL_PORT = 8000  # a browser keeps answers by port, so the same one is tried first


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they may be wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, format: str, *args: object) -> None:
        pass


def server_for(folder: Path) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", _USUAL_PORT), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
