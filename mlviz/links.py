"""A copied address, as a lesson's slug and its settings."""

from urllib.parse import parse_qsl, urlsplit

from mlviz.catalog import LESSONS
from mlviz.errors import InputError
from mlviz.frame.places import place_in
from mlviz.settings import quoted, without_foreign


def split_link(link: str) -> tuple[str, dict[str, str]]:
    """Host and base path do not matter. Mail adds angle brackets, and HTML escapes each &."""
    try:
        parts = urlsplit(link.strip().strip("<>").replace("&amp;", "&"))
    except ValueError:
        raise InputError(f"{quoted(link)} is no address. Copy it again.") from None
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return parts.path.rstrip("/").split("/")[-1] or parts.path, query


def read_link(link: str) -> tuple[str, dict[str, str]]:
    slug, query = split_link(link)
    # A link into a tour holds only what differs from its step.
    place = place_in(LESSONS[slug], query) if slug in LESSONS else None
    step = LESSONS[slug].settings(**place.step.settings).link() if place else {}
    return slug, step | without_foreign(query)
