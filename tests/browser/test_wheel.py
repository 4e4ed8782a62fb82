import os
import subprocess
import sys
import tomllib
import zipfile

from benchmarks.harness import MLVIZ, ROOT, serving


def test_the_wheel_serves_the_penguins_outside_the_checkout(tmp_path, new_visitor):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "from mlviz.ui.server import APP; print(APP)"]
    assert subprocess.check_output(where, text=True, **outside).startswith(str(tmp_path))
    with serving(MLVIZ, **outside) as server:
        assert new_visitor(server.url).open("frontiers?data=penguins").fitted == [240] * 4


def test_requirements_txt_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (ROOT / "requirements.txt").read_text().splitlines()[1:] == project["dependencies"]
