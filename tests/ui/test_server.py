"""What the server changes in Streamlit and Starlette, tested by its effect on a running one.

A patch of a name that an upgrade has moved raises no error: only these tests would tell.
"""

import gzip
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.gallery import THEMES, thumbnail_path
from benchmarks.harness import serving
from mlviz.catalog import SLUGS
from mlviz.ui.asset_files import ASSETS, EDITION

# They share one server.


class Watchman:
    """Reads the log of watchman/sitecustomize.py, which runs in each process started with `env`."""

    def __init__(self, log):
        self.log = log
        log.touch()
        folders = [
            str(Path(__file__).parent / "watchman"),
            *filter(None, [os.getenv("PYTHONPATH")]),
        ]
        self.env = os.environ | {
            "PYTHONPATH": os.pathsep.join(folders),
            "PYTHONDONTWRITEBYTECODE": "1",
            "WATCH_LOG": str(log),
        }

    def saw(self, kind):
        entries = map(json.loads, self.log.read_text().splitlines())
        return [detail for seen, detail in entries if seen == kind]


@pytest.fixture(scope="module")
def watchman(tmp_path_factory):
    """Before any server relies on it, it must stop a connection to a socket of our own."""
    folder = tmp_path_factory.mktemp("watched")
    trial = Watchman(folder / "trial")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        for call in f"socket().connect({ours.getsockname()})", "getaddrinfo('localhost', 0)":
            command = [sys.executable, "-c", f"import socket; socket.{call}"]
            assert (
                b"tests refuse"
                in subprocess.run(command, env=trial.env, capture_output=True).stderr
            )
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()
    assert len(trial.saw("refused")) == 2
    return Watchman(folder / "log")


@pytest.fixture(scope="module")
def watched(watchman):
    with serving(env=watchman.env | {"MLVIZ_AHEAD": "1"}) as server:
        # Only a process with the watchman in it can answer this.
        no_delay(server, watchman)
        yield server


@pytest.fixture
def http(watched):
    with closing(HTTPConnection("127.0.0.1", watched.port, timeout=60)) as connection:
        yield connection


def no_delay(server, watchman):
    """Whether each of the server's connections has TCP_NODELAY, by the client's port."""
    earlier = len(watchman.saw("no delay"))
    server.process.send_signal(signal.SIGUSR1)
    for _ in range(600):
        if answers := watchman.saw("no delay")[earlier:]:
            return answers[0]
        time.sleep(0.1)
    raise TimeoutError("The server did not report its connections.")


def ask(http, method, path, *body_and_headers):
    http.request(method, path, *body_and_headers)
    response = http.getresponse()
    return response.status, response.headers, response.read()


def page_socket(server, **options):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, proxy=None, open_timeout=60, max_size=None, **options)


def visit(page, name):
    """Runs a page as a browser would have it run, and returns the server's messages."""
    request, replies = BackMsg(), [ForwardMsg()]
    request.rerun_script.page_name = name
    page.send(request.SerializeToString())
    while not replies[-1].HasField("script_finished"):
        replies.append(ForwardMsg.FromString(page.recv(120)))
    return replies


def test_its_start_a_visit_and_a_strange_origin_make_the_server_contact_nobody(watched, watchman):
    with page_socket(watched) as page:
        visit(page, "voronoi")
    with pytest.raises(InvalidStatus, match="403"), page_socket(watched, origin="http://a.invalid"):
        pass
    assert watchman.saw("refused") == []


def table_socket(server, page):
    parts = (reply.delta.new_element.bidi_component for reply in visit(page, "your-data"))
    [token] = [json.loads(part.json)["token"] for part in parts if part.component_name == "keeper"]
    address = f"ws://127.0.0.1:{server.port}/table-socket?token="
    return lambda token=token: connect(address + token, proxy=None, open_timeout=60)


def load(size):
    return json.dumps({"do": "load", "source": "1", "sizes": {"mine.csv": size}, "kept": []})


def test_a_large_upload_opens_no_file(watched, watchman):
    data = b"x,class\n" + b"1.25,oak\n2.75,elm\n" * 100_000
    with page_socket(watched) as page, table_socket(watched, page)() as table:
        before = len(watchman.saw("written"))
        table.send(load(len(data)))
        assert json.loads(table.recv(60)) == {"ready": True}
        table.send(data)
        assert json.loads(table.recv(120))["state"]["kept"][0]["usable"]
    assert set(watchman.saw("written")[before:]) <= {os.devnull}


@pytest.mark.parametrize(
    ("messages", "refusal"),
    [
        ([load(50_000_001)], "50 MB"),
        ([load(-1)], "damaged"),
        ([load(3), b"more than three"], "damaged"),
        ([load(3), "abc"], "damaged"),
        ([b"\x00"], "damaged"),
        (["[" * 100_000], "damaged"),
        (['{"do": "tell", "kept": [{"source": "1", "usable": true, "recipe": 5}]}'], "damaged"),
    ],
)
def test_a_faulty_upload_is_refused_in_words(watched, messages, refusal):
    with page_socket(watched) as page, table_socket(watched, page)() as table:
        for message in messages:
            table.send(message)
            answer = json.loads(table.recv(60))
    assert refusal in answer["refusal"]


def test_a_table_socket_needs_its_sessions_token(watched):
    with page_socket(watched) as page, pytest.raises(InvalidStatus, match="403"):
        table_socket(watched, page)("guess").close()


def test_an_accepted_connection_sends_without_delay(watched, watchman):
    with page_socket(watched) as page:
        assert no_delay(watched, watchman)[str(page.local_address[1])]


def test_the_home_page_finds_each_lessons_thumbnails(watched, http):
    with page_socket(watched) as page:
        html = "".join(reply.delta.new_element.html.body for reply in visit(page, ""))
    served = [ask(http, "GET", f"/{path}") for path in re.findall(r'src="([^"]+\.webp)"', html)]
    assert [(status, headers["Content-Type"], body) for status, headers, body in served] == [
        (200, "image/webp", thumbnail_path(slug, theme).read_bytes())
        for slug in SLUGS
        for theme in THEMES
    ]


@pytest.mark.parametrize(
    "path",
    ["nothing/thumbnail-light.webp", "voronoi/thumbnail-pink.webp", "voronoi/__init__.py"],
)
def test_nothing_else_in_a_lessons_folder_is_served(http, path):
    assert ask(http, "GET", f"/assets/lessons/{path}")[0] == 404


def test_scripts_come_compressed_and_may_be_kept_for_good(http):
    [streamlits] = re.findall(
        r'<script type="module".*?src="\.(.+?)"', ask(http, "GET", "/")[2].decode()
    )
    for path in streamlits, f"/assets/{EDITION}/stage.js":
        _, headers, packed = ask(http, "GET", path, None, {"Accept-Encoding": "gzip, br"})
        _, plain_headers, plain = ask(http, "GET", path)
        assert gzip.decompress(packed) == plain
        assert (headers["Content-Encoding"], plain_headers["Content-Encoding"]) == ("gzip", None)
        assert "immutable" in headers["Cache-Control"]
        assert headers["Content-Type"].startswith("text/javascript")
    assert plain == (ASSETS / "stage.js").read_bytes()
