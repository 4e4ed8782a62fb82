"""The browser's scripts and styles, which are in assets/."""

import hashlib
import re
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
# The selectors that reach into Streamlit's own markup, by name.
HOOKS = dict(re.findall(r"@custom-selector :--(\S+) (.+);", (ASSETS / "streamlit.css").read_text()))
# It changes with any script, so a browser may keep them for good, and never mixes two releases.
EDITION = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*.js")))
).hexdigest()[:12]


def styles(*names: str, hooks: dict[str, str] = HOOKS) -> str:
    """The files less their comments, and with hooks spelled out: browsers lack custom selectors."""
    css = "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.S)
    # Every visit is sent them anew. Quoted text keeps its spaces.
    css = re.sub(r'("[^"]*")|\s*([{};])\s*|([:,]) ', r"\1\2\3", css)
    return re.sub(r":--([\w-]+)", lambda hook: hooks[hook[1]], css)
