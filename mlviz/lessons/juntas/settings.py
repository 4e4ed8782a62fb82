"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.lessons.juntas.compute import MOST_IRRELEVANT
from mlviz.settings import BaseSettings, whole

COUNTS = (0, 2, 4, 8, 12, 18, 28, 40, 55, 75, 98)
QUERIES = 20


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    irrelevant: int = whole(28, 0, MOST_IRRELEVANT, "Irrelevant features", COUNTS)
    n: int = whole(
        100, 1, 2000, "Training examples", (10, 20, 50, 100, 300, 1000, 2000), resets=("query",)
    )
    query: int = whole(1, 1, QUERIES, "Query", view_only=True)
