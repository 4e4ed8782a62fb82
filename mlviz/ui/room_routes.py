"""The way into a room: its code, its QR code, and the phone's page."""

import base64
import hashlib
import ipaddress
import socket
from html import escape
from urllib.parse import urlsplit

import psutil
import segno
import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from mlviz.errors import DAMAGED, InputError
from mlviz.teaching.room import as_code, code_of
from mlviz.ui.asset_files import bundled, styles
from mlviz.ui.posts import json_of, post
from mlviz.ui.room_sockets import HALLS, lecturer_socket, phone_socket
from mlviz.ui.static_files import base_path
from mlviz.ui.threads import in_thread

STYLE = styles("phone.css")
# In the page itself, so that a hall of phones asks for one thing each.
SCRIPT = bundled("phone.js")
SCRIPT_HASH = base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"default-src 'none'; script-src 'sha256-{SCRIPT_HASH}' blob:; "
    "connect-src 'self'; style-src 'unsafe-inline'; img-src data:; form-action 'self'",
}
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
UNREACHABLE = (
    "Phones cannot reach this address. Stop mlviz, start it again with --host 0.0.0.0, and reload "
    "this page."
)


def _page(body: str, status: int = 200) -> Response:
    return HTMLResponse(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>mlviz room</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><style>{STYLE}</style><main>{body}</main></html>',
        status,
        HEADERS,
    )


def _ask_for_code(words: str, status: int = 200) -> Response:
    return _page(
        f'<h1>Join a lecture</h1><p>{escape(words)}</p><form action="{base_path()}/join">'
        '<input name="code" aria-label="Code" autocapitalize="characters" autocomplete="off" '
        'spellcheck="false" required><button>Join</button></form>',
        status,
    )


async def _door(request: Request) -> Response:
    typed = request.path_params.get("code")
    if not (code := as_code(typed or request.query_params.get("code", ""))):
        return _ask_for_code("Type the code that is on the screen.")
    if code != typed:
        return RedirectResponse(f"{base_path()}/join/{code}")
    if code not in HALLS:
        words = f"There is no room with the code {code}. Check it on the screen, and try again."
        return _ask_for_code(words, 404)
    script = f'<script type="module">{SCRIPT}</script>'
    return _page(f"<noscript>This page needs JavaScript.</noscript>{script}")


async def _present_view(request: Request) -> Response:
    if not (hall := HALLS.get(request.path_params["code"])):
        return await _door(request)
    return RedirectResponse(f"{base_path()}/{hall.room.address or ''}", headers=HEADERS)


def _on_the_network() -> list[str]:
    """This computer's addresses, the likeliest first: virtual networks are mostly in 172.x."""
    cards = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(each.address)
        for card, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and card in cards and cards[card].isup
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda address: address.startswith("172."))


def _sites(site: str, request: Request) -> tuple[list[str], str]:
    """Where phones may find the site that the lecturer sees at `site`, and any warning."""
    parts, served = urlsplit(site), st.get_option("server.address") or "0.0.0.0"
    if parts.hostname not in THIS_COMPUTER:
        return [site], ""
    is_here = request.client and request.client.host in THIS_COMPUTER
    hosts = _on_the_network() if is_here and served in ("0.0.0.0", "::") else []
    port = f":{parts.port}" if parts.port else ""
    sites = [parts._replace(netloc=host + port).geturl() for host in hosts]
    return sites or [site], "" if sites else UNREACHABLE


async def _invitation(request: Request) -> Response:
    """It opens nothing: the lecturer's socket does that, on the replica that the code leads to."""
    match await json_of(request, 1000):
        case {"key": key, "site": str(site)}:
            code = await in_thread(code_of, key)
        case _:
            raise InputError(DAMAGED)
    try:
        sites, warning = _sites(site, request)
    except ValueError:
        raise InputError(DAMAGED) from None
    ways = [
        {"door": f"{each}join", "qr": qr.png_data_uri(scale=8, border=3)}
        for each in sites
        for qr in [await in_thread(segno.make_qr, f"{each}join/{code}")]
    ]
    return JSONResponse({"code": code, "ways": ways, "warning": warning})


def routes(path: str) -> list[BaseRoute]:
    return [
        *(Route(path + ending, _door) for ending in ("", "/", "/{code}")),
        post(path, _invitation),
        Route(path + "/{code}/view", _present_view),
        WebSocketRoute(path + "/{code}/phone", phone_socket),
        WebSocketRoute(path + "/{code}/lecturer", lecturer_socket),
    ]
