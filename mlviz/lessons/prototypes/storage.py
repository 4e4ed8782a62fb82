"""What each learner's accuracy costs in stored examples, on all the features of a table."""

from collections.abc import Mapping
from dataclasses import dataclass

from mlviz.data.dataset import Dataset
from mlviz.experiments.cross_validation import MIN_ROWS, fold_count
from mlviz.experiments.tables import capped_sample
from mlviz.figures.scene import Button, Scene
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.sources import GENERATED, dataset
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.learners.neighbors.clusters import CLUSTERERS
from mlviz.learners.neighbors.exemplars import NearestExemplar
from mlviz.learners.neighbors.instance_based import IB1, IB2, IB3
from mlviz.lessons.prototypes.compute.storage import Tradeoff, tradeoffs
from mlviz.lessons.prototypes.draw.tradeoffs import tradeoff_legend, tradeoff_panel
from mlviz.lessons.prototypes.settings import Settings
from mlviz.wording import counted, percent, shortened

IDS = ("ib1", "ib2", "ib3")
CLUSTER_COUNTS = (2, 4, 8, 16, 32)


@dataclass(frozen=True)
class Result:
    name: str
    instances: Mapping[str, Tradeoff]
    clusters: Mapping[int, Tradeoff]
    notes: tuple[str, ...]
    numbers: Numbers


def _table(s: Settings) -> Dataset:
    if not s.generated:
        return dataset(s)
    table = s.plane.table()
    name = (
        "Your drawing" if s.drawn_from_scratch else GENERATED[s.data] + ", edited" * bool(s.points)
    )
    return Dataset(table.iloc[:, :2], table["class"], name)


def _figures(found: Tradeoff) -> Numbers:
    return {
        "accuracy": found.score.accuracy,
        "interval": list(found.score.interval),
        "stored_share": found.stored,
        "used_share": found.used,
        "used": found.count,
    }


def run(s: Settings) -> Result | NothingToLearn:
    # The plane stays until the hand that is drawing on it lets go.
    if s.generated and s.points and ((rows := len(s.plane.points)) < MIN_ROWS or s.draft):
        need = f"Cross-validation needs at least {MIN_ROWS} examples."
        return NothingToLearn(s.plane, {"rows": rows}, need, "Click to add more.")
    data, scale = capped_sample(_table(s), s.seed), not s.generated
    learners: dict[str, NearestExemplar]
    learners = {"ib1": IB1(scale), "ib2": IB2(scale), "ib3": IB3(scale, s.seed)}
    learners |= {str(k): CLUSTERERS[s.keep](k, scale, s.seed) for k in CLUSTER_COUNTS}
    found = tradeoffs(data, learners, s.flipped, s.order, s.seed)
    clusters = {k: found.pop(str(k)) for k in CLUSTER_COUNTS}
    numbers: Numbers = {"rows": len(data.y), "features": data.X.shape[1], "folds": fold_count(data)}
    numbers |= {"classes": int(data.y.nunique()), "flipped_share": found["ib1"].flipped}
    numbers |= {id: _figures(each) for id, each in found.items()}
    numbers["clusters_by_count"] = {str(k): _figures(each) for k, each in clusters.items()}
    return Result(data.name, found, clusters, (*data.notes, data.credit), numbers)


def show(s: Settings, result: Result) -> View:
    n, finding = result.numbers, _finding(result.numbers)
    buttons, notes = [Button("Shuffle", {"order": s.next_order})], list(result.notes)
    if not s.on_plane:
        buttons.insert(0, new_sample(s, "New split"))
        notes += ["Your drawing is left out: it has only two features."] * bool(s.points)
    scene = Scene(
        [tradeoff_panel(result.instances, result.clusters)],
        f"Test accuracy against the share of examples stored. {finding}",
        tradeoff_legend(s.keep),
        buttons=buttons,
    )
    flips = percent(n["flipped_share"]) if n["flipped_share"] else "none"
    setup = (
        f"{shortened(result.name, 40)}: {counted(n['rows'], 'example')}, "
        f"{counted(n['features'], 'feature')}, {flips} of the training labels flipped. "
        "Up and to the left is better."
    )
    method = (
        f"Means of {n['folds']}-fold cross-validation; whiskers are 95% intervals. "
        "On few examples, one run of IB3 can land far from its mean."
    )
    return View(setup, scene, finding, [method, *notes])


def _finding(n: Numbers) -> str:
    if n["classes"] == 1:
        return "Every example has the same class, so one stored example is enough."
    shares = "accuracy", "stored_share", "used_share"
    ib1, ib2, ib3 = ({k: percent(n[id][k]) for k in shares} for id in IDS)
    return (
        f"IB1 gets {ib1['accuracy']} right. IB2 gets {ib2['accuracy']}, storing "
        f"{ib2['stored_share']} as much; IB3 gets {ib3['accuracy']}, storing "
        f"{ib3['stored_share']} and using {ib3['used_share']}."
    )
