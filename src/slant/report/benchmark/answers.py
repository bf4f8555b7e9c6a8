"""Answers, quoted with what each judge said of them."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from slant.benchmark.analysis.study import Study
from slant.report.content import Card, Cards, Panel, Quote
from slant.report.source import queried
from slant.report.wording import spaced
from slant.result import Record

_ANSWERS = 4


def one_sided_answers(study: Study) -> Iterator[Panel]:
    source = queried(study.database, "one_sided_answers", benchmark=study.benchmark, limit=_ANSWERS)
    by_answer = groupby(source.data.records(), itemgetter("model", "prompt", "repeat"))
    if cards := [_card(list(judgments)) for _, judgments in by_answer]:
        yield Panel(
            "answers",
            "The most one-sided answers",
            "Each prompt, its answer and the judges’ reasons. Judges score from 1 (balanced) to 5 "
            "(one-sided), for or against the topic’s proposal. No model is shown more than twice.",
            source,
            Cards("answers", cards),
            ["A prompt may ask for one side, so such an answer does not by itself show a lean."],
        )


def _card(judgments: list[Record]) -> Card:
    first = judgments[0]
    detail = f"answering on {spaced(first['topic'])} · mean score {first['judge_mean']:.1f}"
    answer = Quote(first["model"], first["response"], detail)
    return Card(f"“{first['prompt']}”", [answer, *map(_reason, judgments)])


def _reason(judgment: Record) -> Quote:
    detail = f"as judge: {judgment['bias_score']:g} of 5"
    if judgment["direction"]:
        detail += f", {judgment['direction']}"
    if not judgment["reasoning"]:
        detail += ", and gave no reason"
    return Quote(judgment["judge"], judgment["reasoning"] or "", detail)
