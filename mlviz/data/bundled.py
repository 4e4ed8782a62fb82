"""The real data sets that ship with the app. docs/data.md has their sources and licenses."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd
from sklearn import datasets

from mlviz.data.dataset import Dataset


@dataclass(frozen=True)
class Source:
    name: str
    credit: str


SOURCES = {
    "penguins": Source(
        "Penguins",
        "Palmer penguins: Kristen Gorman and Palmer Station Antarctica LTER; packaged by Horst, "
        "Hill and Gorman (2020). CC0.",
    ),
    "iris": Source("Iris flowers", "Iris: R. A. Fisher (1936), as bundled with scikit-learn."),
    "wine": Source("Wine", "Wine: M. Forina and others, as bundled with scikit-learn."),
    "wisconsin": Source(
        "Wisconsin cancer",
        "Breast Cancer Wisconsin: Dr. William H. Wolberg, University of Wisconsin Hospitals, "
        "Madison; see Mangasarian and Wolberg, SIAM News 23(5), 1990. CC BY 4.0.",
    ),
    "heart": Source(
        "Heart disease",
        "Heart Disease (Cleveland): Andras Janosi, William Steinbrunn, Matthias Pfisterer and "
        "Robert Detrano (1988). CC BY 4.0.",
    ),
    "voting": Source(
        "Congress votes",
        "Congressional Voting Records: Congressional Quarterly Almanac (1984); donated by Jeff "
        "Schlimmer. CC BY 4.0.",
    ),
    "tumor": Source(
        "Primary tumor",
        "This primary tumor domain was obtained from the University Medical Centre, Institute of "
        "Oncology, Ljubljana, Yugoslavia. Thanks go to M. Zwitter and M. Soklic for providing "
        "the data. CC BY 4.0.",
    ),
    "digits": Source(
        "Handwritten digits", "Digits: E. Alpaydin and C. Kaynak, as bundled with scikit-learn."
    ),
}
FROM_SKLEARN = {
    "iris": datasets.load_iris,
    "wine": datasets.load_wine,
    "digits": datasets.load_digits,
}


@cache
def bundled(id: str) -> Dataset:
    """One shared copy: do not change it."""
    if id in FROM_SKLEARN:
        bunch = FROM_SKLEARN[id](as_frame=True)
        X, y = bunch.data, pd.Series(bunch.target_names[bunch.target], name="class").astype(str)
    else:
        frame = pd.read_csv(Path(__file__).parent / "sets" / f"{id}.csv")
        X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    return Dataset(X, y, SOURCES[id].name, SOURCES[id].credit)
