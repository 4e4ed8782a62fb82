"""A room's sockets and routes, in this process, as a lecturer's tab and phones use them."""

import json
from contextlib import ExitStack

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from mlviz.errors import DAMAGED
from mlviz.teaching import room
from mlviz.ui import room_routes, room_sockets

KEY, OTHER, ANN, BO = (letter * 32 for letter in "abcd")
CODE = room.code_of(KEY)
ASK = {"kind": "ask", "id": "1" * 32, "open": True, "prompt": "?", "options": ["x", "y"]}
ASK |= {"answer": None}
DRAW = {"kind": "draw", "id": "2" * 32, "open": True, "plane": {"classes": ["A", "B"]}}


def order(show, entries=None, **more):
    return {"show": show, "entries": entries or {}, "view": None, **more}


def entry(show, number, value):
    return {"id": show["id"], "number": number, "value": value}


def until(socket, name):
    while name not in (message := socket.receive_json()):
        pass
    return message[name]


class Site:
    def __init__(self, client, sockets):
        self.client, self.sockets = client, sockets

    def dial(self, path, **options):
        return self.sockets.enter_context(self.client.websocket_connect(path, **options))

    def lecturer(self, show=ASK, entries=None, key=KEY, code=CODE):
        socket = self.dial(f"/join/{code}/lecturer")
        socket.send_json(order(show, entries, key=key))
        socket.first = socket.receive_json()
        return socket

    def phone(self, id=ANN):
        socket = self.dial(f"/join/{CODE}/phone?phone={id}")
        socket.first = socket.receive_json()
        return socket


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(room_sockets, "PAUSE_SECONDS", 0)
    app = Starlette(routes=room_routes.routes("/join"))
    with TestClient(app, follow_redirects=False) as client, ExitStack() as sockets:
        yield Site(client, sockets)
    room_sockets.HALLS.clear()


def entries():
    return room_sockets.HALLS[CODE].room.entries


def test_a_phone_has_one_vote_from_however_many_tabs_and_however_often_it_is_sent(site):
    site.lecturer()
    one, two = site.phone(), site.phone()
    one.send_json(entry(ASK, 1, 0))
    assert until(two, "mine") == [1, 0]
    for message in entry(ASK, 1, 1), entry(DRAW, 5, 1), entry(ASK, 2, 1):
        two.send_json(message)
    assert (until(two, "mine"), entries()) == ([2, 1], {ANN: (2, 1)})


def test_the_answer_comes_with_the_end_of_voting(site):
    lecturer, phone = site.lecturer(ASK | {"because": "y is right"}), site.phone()
    assert phone.first["show"].keys() == {"kind", "id", "open", "prompt", "options"}
    lecturer.send_json(order(ASK | {"answer": "y"}))
    assert until(phone, "show") == ASK | {"answer": "y", "open": False}
    phone.send_json(entry(ASK, 1, 1))
    phone.send_text("so that the vote has been read")
    assert (until(phone, "ended"), entries()) == (DAMAGED, {})


@pytest.mark.parametrize("key", [OTHER, ANN, CODE, None, 7])
def test_nobody_else_can_run_a_room_or_open_it_first(site, key):
    assert "ended" in site.lecturer(key=key).first
    assert room_sockets.HALLS == {}
    site.lecturer()
    assert "ended" in site.lecturer(DRAW, key=key).first
    assert site.phone().first["show"]["kind"] == "ask"


@pytest.mark.parametrize(
    ("show", "message"),
    [
        *((ASK, json.dumps(entry(ASK, 1, value))) for value in (2, -1, "x", True, 0.5, None, [0])),
        *((DRAW, json.dumps(entry(DRAW, 1, v))) for v in ([0, 0], [0, 8192, 0], [0, 0, 2], "<b>")),
        *((ASK, text) for text in ('{"close": true}', "{", "[" * 190, "1" * 201)),
        (ASK, json.dumps(order({"kind": "view", "title": "Mine", "linked": False}))),
    ],
)
def test_a_phone_sends_a_choice_or_a_point_and_nothing_else(site, show, message):
    site.lecturer(show)
    phone = site.phone()
    phone.send_text(message)
    assert until(phone, "ended") in (DAMAGED, room_sockets.TOO_LONG)
    assert (entries(), site.phone(BO).first["show"]["id"]) == ({}, show["id"])


def test_a_point_that_was_undone_stays_so_on_another_server_until_it_is_tapped_anew(site):
    lecturer = site.lecturer(DRAW, {ANN: [3, None], BO: [1, [5, 6, 1]]})
    assert lecturer.first["entries"] == {DRAW["id"]: {ANN: [3, None], BO: [1, [5, 6, 1]]}}
    phone = site.phone()
    phone.send_json(entry(DRAW, 3, [1, 1, 0]))
    phone.send_json(entry(DRAW, 4, [2, 2, 0]))
    assert (phone.first["mine"], until(phone, "mine")) == ([3, None], [4, [2, 2, 0]])
    # A tab that is behind takes nothing away.
    assert site.lecturer(DRAW, {ANN: [3, None]}).first["entries"][DRAW["id"]][ANN][0] == 4
    assert until(lecturer, "ended") == room_sockets.MOVED


def test_each_phone_gets_the_next_dart_and_keeps_it():
    darts, own = {"kind": "darts", "id": "3" * 32, "open": True}, room.Room(KEY)
    own.show(order(darts, {BO: [1, 1]}))
    for phone, number in (ANN, 1), (OTHER, 1), (ANN, 2):
        assert own.enter(phone, entry(darts, number, 77))
    assert {phone: dart for phone, (_, dart) in own.entries.items()} == {BO: 1, ANN: 2, OTHER: 3}


def test_the_limits_on_phones_rooms_and_idleness(site, monkeypatch):
    monkeypatch.setattr(room_sockets, "MOST_PHONES", 1)
    monkeypatch.setattr(room_sockets, "MOST_ROOMS", 1)
    site.lecturer()
    phone = site.phone()
    assert site.phone(BO).first == {"ended": room.FULL}
    second = site.lecturer(key=OTHER, code=room.code_of(OTHER))
    assert second.first == {"ended": room_sockets.NO_PLACE}
    site.client.portal.call(room_sockets.close_idle)
    assert site.client.get(f"/join/{CODE}").status_code == 200
    room_sockets.HALLS[CODE].room.touched -= room.IDLE_SECONDS + 1
    site.client.portal.call(room_sockets.close_idle)
    assert until(phone, "ended") == site.phone(BO).first["ended"] == room_sockets.ENDED
    assert site.client.get(f"/join/{CODE}").status_code == 404


def test_another_sites_page_gets_no_socket(site):
    site.lecturer()
    for path in f"phone?phone={ANN}", "lecturer":
        with pytest.raises(WebSocketDisconnect):
            site.dial(f"/join/{CODE}/{path}", headers={"Origin": "http://elsewhere.invalid"})


def test_a_wrong_code_is_told_so_and_a_view_leads_nowhere_but_to_a_lesson(site):
    assert site.client.get("/join?code=<b>k7 m").headers["location"] == "/join/BK7M"
    assert "There is no room with the code BK7M." in site.client.get("/join/BK7M").text
    lecturer, phone = site.lecturer(), site.phone()
    for lesson, expected in ("curse", "/curse?d=%2F%2Fa%0A"), ("/elsewhere.invalid", "/"):
        view = {"lesson": lesson, "link": {"d": "//a\n"}}
        lecturer.send_json(order({"kind": "view", "title": lesson, "linked": True}, view=view))
        assert until(phone, "show")["title"] == lesson
        assert site.client.get(f"/join/{CODE}/view").headers["location"] == expected


@pytest.mark.parametrize(
    ("served", "seen", "asker", "door"),
    [
        ("127.0.0.1", "https://example.org/ml/", "127.0.0.1", "https://example.org/ml/join"),
        ("0.0.0.0", "http://localhost:8501/", "127.0.0.1", "http://192.0.2.7:8501/join"),
        ("127.0.0.1", "http://localhost:8501/", "127.0.0.1", "http://localhost:8501/join"),
        ("0.0.0.0", "http://localhost:8501/", "192.0.2.9", "http://localhost:8501/join"),
    ],
)
def test_the_code_leads_where_phones_can_go_or_says_that_it_does_not(
    served, seen, asker, door, monkeypatch
):
    monkeypatch.setattr(room_routes.st, "get_option", {"server.address": served}.get)
    monkeypatch.setattr(room_routes, "_on_the_network", lambda: ["192.0.2.7"])
    client = TestClient(Starlette(routes=room_routes.routes("/join")), client=(asker, 1))
    invitation = client.post("/join", json={"key": KEY, "site": seen}).json()
    assert [way["door"] for way in invitation["ways"]] == [door]
    assert (invitation["code"], bool(invitation["warning"])) == (CODE, "localhost" in door)
