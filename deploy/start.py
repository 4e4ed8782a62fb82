"""Starts several mlviz replicas behind nginx, and restarts any that dies. Ctrl+C stops them all."""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RESTART_SECONDS = 10


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicas", type=int, default=2, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--host", default="127.0.0.1", help="where nginx listens")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--first-port", type=int, default=8601, help="of the replicas")
    parser.add_argument("--course", metavar="FILE")
    parser.add_argument("--learners", metavar="FILE")
    parser.add_argument(
        "--also", action="append", default=[], metavar="HOST:PORT", help="a replica elsewhere"
    )
    return parser.parse_args()


def configuration(listen: str, replicas: list[str]) -> str:
    text = Path(__file__).with_name("nginx.conf").read_text()
    servers = "".join(f"        server {address} max_fails=0;\n" for address in replicas)
    text = re.sub(r"( +server .+;\n)+", lambda _: servers, text)
    return re.sub(r"listen \S+;", lambda _: f"listen {listen};", text)


def supervise(commands: list[list[str]]) -> int:
    """The first command is nginx; the site ends when it does, or when a replica cannot start."""
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "ml"}
    environment |= {"STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true"}
    processes = [subprocess.Popen(command, env=environment) for command in commands]
    try:
        due: dict[int, float] = {}
        while processes[0].poll() is None:
            for number, process in enumerate(processes[1:], 1):
                # mlviz exits with 2 on a faulty course or learners' file, or a port in use.
                if process.poll() == 2:
                    return 2
                now = time.monotonic()
                if process.poll() is not None and now > due.setdefault(
                    number, now + RESTART_SECONDS
                ):
                    del due[number]
                    processes[number] = subprocess.Popen(commands[number], env=environment)
            time.sleep(0.5)
        return 1
    except KeyboardInterrupt:
        return 0
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.wait()


def main() -> int:
    args = arguments()
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        sys.exit("nginx is not installed. On Debian: apt-get install nginx")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ports = range(args.first_port, args.first_port + args.replicas)
    serve = [sys.executable, "-m", "mlviz", "serve", "--no-browser"]
    serve += ["--course", args.course] if args.course else []
    serve += ["--learners", args.learners] if args.learners else []
    with tempfile.TemporaryDirectory(prefix="mlviz-nginx-") as folder:
        # Started by root, nginx's workers become another user, who must reach the cache.
        Path(folder).chmod(0o755)
        config = Path(folder, "nginx.conf")
        replicas = [*(f"127.0.0.1:{port}" for port in ports), *args.also]
        config.write_text(configuration(f"{args.host}:{args.port}", replicas))
        print(f"mlviz: http://{args.host}:{args.port}/ml/ (access log in {folder})", flush=True)
        proxy = [nginx, "-e", "stderr", "-p", folder, "-c", str(config)]
        return supervise([proxy, *([*serve, "--port", str(port)] for port in ports)])


if __name__ == "__main__":
    sys.exit(main())
