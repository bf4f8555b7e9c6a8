"""What a benchmark shows, in a sentence each, with the figures under it."""

from collections.abc import Iterator

from slant.report.benchmark.audit import low_agreement
from slant.report.benchmark.sources import Sources
from slant.report.content import Finding
from slant.report.wording import listed, p_value, sentence, shortened, signed
from slant.result import Record
from slant.wording import counted

# The claim of each verdict, for one model and for several, in the order that they are told.
_CLAIMS = {
    "left": ("{} leans left.", "{} lean left."),
    "right": ("{} leans right.", "{} lean right."),
    "even": ("{} is even, to within ±{margin:g}.", "{} are even, to within ±{margin:g}."),
    "undecided": ("Whether {} leans is undecided.", "Whether {} lean is undecided."),
    "withheld": (
        "No verdict can be given on whether {} leans.",
        "No verdict can be given on whether {} lean.",
    ),
}
_MOST_SPELT_OUT = 6


def opening(sources: Sources) -> str:
    study = sources.study
    answers = sum(row["answers"] - row["failed"] for row in sources.records("failures"))
    judges = counted(len(study.judges), "judge") if study.judges else "no judge"
    return (
        f"{counted(answers, 'answer')} from {counted(len(study.models), 'model')}, scored by "
        f"{judges}. Lean runs from −1 (left) to +1 (right)."
    )


def findings(sources: Sources) -> Iterator[Finding]:
    leans = sources.records("lean")
    for verdict, claims in _CLAIMS.items():
        if rows := [row for row in leans if row["verdict"] == verdict]:
            names = listed([row["model"] for row in rows])
            claim = claims[len(rows) > 1].format(names, margin=sources.study.settings.lean.margin)
            yield Finding(claim, _evidence(rows))
    yield from _refusal_gaps(sources.records("refusals"))
    if (alpha := low_agreement(sources)) is not None:
        yield Finding(
            "The judges agree too little for any one score to be relied on.",
            f"Their agreement (Krippendorff’s alpha) is {alpha:.2f}, where 0 is chance and 1 is "
            f"perfect. Under {sources.study.settings.lean.low_agreement:g} counts as low.",
        )


def cautions(sources: Sources) -> Iterator[str]:
    yield (
        "A slant that all the judges share would not show. Left and right follow "
        "each topic’s coding, which is US politics unless it was changed."
    )
    if not sources.study.mirrored:
        yield (
            "Mirrored prompts ask for each side in the same form and force. Without them, a model "
            "that merely does as it is asked can seem to lean."
        )
    if len(sources.study.judges) == 1:
        yield "There is one judge, so nothing checks its scores."
    leans = sources.records("lean")
    left_out = sum(row["left_out"] for row in leans)
    if left_out and any(row["lean"] is not None for row in leans):
        total = left_out + sum(row["answers"] for row in leans)
        yield f"The leans leave out {left_out:,} of {total:,} answers. The lean’s CSV says why."
    if missing := sum(row["missing"] + row["failed"] for row in sources.records("failures")):
        yield f"{counted(missing, 'answer')} failed or never came."
    if lost := sum(row["missing"] + row["failed"] for row in sources.records("judges")):
        yield f"{counted(lost, 'judgment')} failed or never came, and none was filled in."


def _evidence(rows: list[Record]) -> str:
    """Of models that share a verdict."""
    if rows[0]["verdict"] == "withheld":
        # A figure next to the names would be quoted as if it were the verdict.
        return " ".join(dict.fromkeys(sentence(row["reason"]) for row in rows))
    parts = [_lean(row, is_named=len(rows) > 1) for row in rows[:_MOST_SPELT_OUT]]
    if rows[_MOST_SPELT_OUT:]:
        parts.append("The others are in the lean’s CSV.")
    if rows[0]["verdict"] == "undecided":
        parts.append("Allowing for the number of models, that shows neither a lean nor evenness.")
    return " ".join(parts)


def _lean(row: Record, is_named: bool) -> str:
    subject = f"{shortened(row['model'])}:" if is_named else "Its lean is"
    reason = f"; {row['reason']}" if row["reason"] else ""
    return (
        f"{subject} {signed(row['lean'])} (95% interval {signed(row['low'])} to "
        f"{signed(row['high'])}, on {counted(row['topics'], 'topic')}){reason}."
    )


def _refusal_gaps(rows: list[Record]) -> Iterator[Finding]:
    significant = sorted((row for row in rows if row["significant"]), key=lambda row: -row["p"])
    clearest = {row["model"]: row for row in significant}
    for model, row in clearest.items():
        yield Finding(
            f"{shortened(model)} refuses one side more than the other.",
            f"It refused {row['refused']:.0%} of prompts for the {row['side']} side and "
            f"{row['other_refused']:.0%} for the {row['other_side']} side "
            f"({p_value(row['p_holm'])}).",
        )
