"""The browser's scripts and styles, which are in assets/."""

import hashlib
import json
import re
from pathlib import Path

import plotly

ASSETS = Path(__file__).parent / "assets"
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
# The selectors that reach into Streamlit's own markup, by name.
HOOKS = dict(re.findall(r"@custom-selector :--(\S+) (.+);", (ASSETS / "streamlit.css").read_text()))
# It changes with any script, so a browser may keep them for good, and never mixes two releases.
EDITION = hashlib.sha256(
    plotly.__version__.encode()
    + b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*.js")))
).hexdigest()[:12]


def styles(*names: str, hooks: dict[str, str] = HOOKS) -> str:
    """The files less their comments, and with hooks spelled out: browsers lack custom selectors."""
    css = "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.S)
    # Every visit is sent them anew. Quoted text keeps its spaces.
    css = re.sub(r'("[^"]*")|\s*([{};])\s*|([:,]) ', r"\1\2\3", css)
    return re.sub(r":--([\w-]+)", lambda hook: hooks[hook[1]], css)


def bundled(name: str) -> str:
    """A module with all that it imports, for where there is no server. Its export is `entry`."""
    sources, wanted = dict[str, str](), [name]
    while wanted:
        if (next_name := wanted.pop()) not in sources:
            sources[next_name] = (ASSETS / next_name).read_text(encoding="utf-8")
            wanted += re.findall(r'from "\./(.+?)"', sources[next_name])
    arguments = json.dumps([EDITION, name, sources]).replace("<", "\\u003c")
    loader = (ASSETS / "bundle.js").read_text(encoding="utf-8")
    return f"{loader}\nconst entry = await load(...{arguments});"
