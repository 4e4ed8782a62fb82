"""How a table was read, as `mlviz inspect` reports it."""

from dataclasses import asdict
from typing import Any

from mlviz.data.table import Table
from mlviz.errors import InputError
from mlviz.wording import percent


def summary(table: Table) -> dict[str, Any]:
    """`rows` counts the rows without a class too; `class_counts` does not."""
    counts, notes = None, [*table.doubts(), *table.notes]
    try:
        classes = table.classes()
        counts = {name: int(count) for name, count in sorted(classes.value_counts().items())}
        if classes.hasnans:
            notes.append(
                f"Rows without a class, which lessons leave out: {classes.isna().sum():,}."
            )
    except InputError as error:
        notes.append(str(error))
    columns = []
    for column in table.columns:
        codes = column.name == table.target and table.threshold is None
        type = "nominal" if codes and column.type == "continuous" else column.type
        missing = table.missing(column.name)
        columns.append({"name": column.name, "type": type, "missing": missing, "note": column.note})
    return {
        "rows": len(table.cells),
        "columns": columns,
        "target": table.target,
        "guessed": table.guessed,
        "threshold": table.threshold,
        "class_counts": counts,
        "default_accuracy": max(counts.values()) / sum(counts.values()) if counts else None,
        "dialect": asdict(table.dialect),
        "notes": notes,
    }


def as_text(report: dict[str, Any]) -> str:
    decided = [
        f"{k.replace('_', ' ')} {v!r}" for k, v in report["dialect"].items() if v not in (None, ())
    ]
    lines = [f"{report['rows']:,} rows, {len(report['columns']):,} columns"]
    lines += [f"Read with {', '.join(decided)}"] if decided else []
    width = max(len(column["name"]) for column in report["columns"])
    for c in report["columns"]:
        missing = f"{c['missing']:,} missing" if c["missing"] else ""
        lines.append(f"  {c['name']:{width}}  {c['type']:12} {missing:14} {c['note']}".rstrip())
    if counts := report["class_counts"]:
        classes = ", ".join(f"{name} {count:,}" for name, count in counts.items())
        lines.append(f"Target: {report['target']} ({classes})")
        lines.append(f"Default accuracy: {percent(report['default_accuracy'], 1)}")
    return "\n".join([*lines, *report["notes"]])
