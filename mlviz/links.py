"""A copied address, as a lesson's slug and its settings."""

from urllib.parse import parse_qsl, urlsplit

from mlviz.errors import InputError
from mlviz.settings import quoted, without_foreign


def read_link(link: str) -> tuple[str, dict[str, str]]:
    """Host and base path do not matter. Mail adds angle brackets, and HTML escapes each &."""
    try:
        parts = urlsplit(link.strip().strip("<>").replace("&amp;", "&"))
    except ValueError:
        raise InputError(f"{quoted(link)} is no address. Copy it again.") from None
    values = without_foreign(dict(parse_qsl(parts.query, keep_blank_values=True)))
    return parts.path.rstrip("/").split("/")[-1] or parts.path, values
