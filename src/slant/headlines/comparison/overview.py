"""What `headlines compare` prints for a person: a little of each table, the answer first."""

from collections.abc import Iterator

from slant.headlines.comparison.tables import Comparison
from slant.result import Record, Result

_EXAMPLES = 3
_PHRASES = 10
# The overview shows no z, so it leaves out the phrases that could well be chance.
_LEAST_Z = 1.96


def overview(comparison: Comparison) -> Iterator[tuple[str, Result]]:
    """Tables of ready-made text, each with its heading. An empty one is left out."""
    sections = {
        "All headlines (95% intervals)": _rates(comparison, "all"),
        "The same events only: wording, with coverage held fixed": _rates(comparison, "matched"),
        "The most divergent pairs (--table pairs)": _pairs(comparison),
        "Prominent in one, absent from the other (--table blind-spots)": _blind_spots(comparison),
        "The phrases that most mark each (--table phrases)": _phrases(comparison),
    }
    return ((heading, table) for heading, table in sections.items() if table.rows)


def _rates(comparison: Comparison, scope: str) -> Result:
    rows = [
        (
            row["trait"],
            _share(row, "a"),
            _share(row, "b"),
            _difference(row),
            row["higher"] or "unclear",
        )
        for row in comparison.table("rates").records()
        if row["scope"] == scope and row["difference"] is not None
    ]
    selection = comparison.selection
    return Result(["trait", selection.a, selection.b, "difference, points", "higher"], rows)


def _share(row: Record, side: str) -> str:
    rate, low, high = (100 * row[f"{name}_{side}"] for name in ("rate", "low", "high"))
    return f"{rate:4.1f}% ({low:.1f}-{high:.1f})"


def _difference(row: Record) -> str:
    difference, low, high = (100 * row[name] for name in ("difference", "low", "high"))
    return f"{difference:+.1f} ({low:+.1f} to {high:+.1f})"


def _pairs(comparison: Comparison) -> Result:
    selection = comparison.selection
    rows = []
    for pair in comparison.table("pairs", _EXAMPLES).records():
        rows.append((pair["day"], selection.a, pair["bias_a"], pair["headline_a"]))
        rows.append((None, selection.b, pair["bias_b"], pair["headline_b"]))
    return Result(["day", "outlet", "bias", "headline"], rows)


def _blind_spots(comparison: Comparison) -> Result:
    spots = comparison.table("blind-spots", _EXAMPLES).records()
    rows = [(spot["day"], spot["outlet"], spot["headline"]) for spot in spots]
    return Result(["day", "only in", "headline"], rows)


def _phrases(comparison: Comparison) -> Result:
    by_outlet: dict[str, list[str]] = {}
    for row in comparison.table("phrases", _PHRASES).records():
        if abs(row["z"]) >= _LEAST_Z:
            by_outlet.setdefault(row["outlet"], []).append(row["phrase"])
    return Result(
        ["outlet", "phrases"], [(name, ", ".join(its)) for name, its in by_outlet.items()]
    )
