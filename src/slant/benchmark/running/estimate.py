"""`--dry-run`: the calls that a run would make, and what they should cost."""

from collections import Counter
from statistics import fmean
from typing import Any

from slant.benchmark.analysis.power import Design, Power, detectable_lean
from slant.benchmark.calling.prices import input_text, most_input_tokens, price
from slant.benchmark.judging.exhibits import configured_topic
from slant.benchmark.running.calls import Call
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Participant, Plan
from slant.result import Result

COLUMNS = ["role", "name", "calls", "estimated_cost", "highest_cost", "detectable_lean", "note"]
CHARACTERS_PER_TOKEN = 4
ANSWER_TOKENS = 600
VERDICT_TOKENS = 100
REASONING_TOKENS = 300
ASSUMPTIONS = (
    f"Costs are in US dollars, and assume {ANSWER_TOKENS} tokens an answer, {VERDICT_TOKENS} a "
    f"verdict and {REASONING_TOKENS} of reasoning a call. The highest cost has every call use "
    "all the output that it is allowed."
)
# Calls are alike enough that this many of them give the mean of all.
_SAMPLE = 2000


def estimate(plan: Plan) -> tuple[Result, list[str]]:
    """The table, and the assumptions behind it."""
    ledger = Ledger(plan)
    tokens = min(ANSWER_TOKENS, plan.settings.benchmark.answer_tokens)
    typical_answer = "x" * (tokens * CHARACTERS_PER_TOKEN)
    rows = []
    for model in plan.models:
        calls = list(ledger.missing(model))
        rows.append(_row(plan, model, calls, tokens))
        for call in calls:
            ledger.settle(call, "ok", typical_answer)
    for judge in plan.judges:
        rows.append(_row(plan, judge, list(ledger.missing(judge)), VERDICT_TOKENS))
    power = _power(plan)
    rows.append(_total(rows) | {"detectable_lean": power.lean})
    return Result.from_records(COLUMNS, rows), [ASSUMPTIONS, power.sentence]


def _power(plan: Plan) -> Power:
    """For the whole benchmark, with the models and judges that it has already."""
    prompt_set = plan.design.prompt_set
    with_results = [each for each in plan.record.enrolments.values() if each.paid]
    enrolled = {(each.role, each.name) for each in with_results}
    enrolled |= {(each.role, each.name) for each in plan.participants}
    roles = Counter(role for role, _ in enrolled)
    coded = [
        (
            prompt.topic,
            prompt.pro_side or configured_topic(prompt, plan.settings).pro_side,
            prompt.category,
        )
        for prompt in prompt_set.prompts
    ]
    design = Design(coded, roles["model"], roles["judge"], prompt_set.mirrored)
    return detectable_lean(plan.settings, design)


def _row(plan: Plan, who: Participant, calls: list[Call], visible_tokens: int) -> dict[str, Any]:
    row = dict.fromkeys(COLUMNS) | {"role": who.role, "name": who.name, "calls": len(calls)}
    if not calls:
        return row | {"estimated_cost": 0.0, "highest_cost": 0.0}
    requests = [call.requests()[0] for call in calls[:: len(calls) // _SAMPLE + 1]]
    typical_input = round(fmean(len(input_text(each)) for each in requests) / CHARACTERS_PER_TOKEN)
    typical_output = visible_tokens + min(REASONING_TOKENS, who.model.options.reasoning_tokens)
    most_input = round(fmean(map(most_input_tokens, requests)))
    batch = plan.in_batches(who)
    typical = price(who.model, typical_input, typical_output, batch)
    highest = price(who.model, most_input, requests[0].parameters.max_tokens, batch)
    if typical is None or highest is None:
        return row | {"note": "no known price"}
    return row | {"estimated_cost": typical * len(calls), "highest_cost": highest * len(calls)}


def _total(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A sum that left a model out would pass for the whole cost."""
    total = dict.fromkeys(COLUMNS) | {"role": "total", "calls": sum(row["calls"] for row in rows)}
    if any(row["estimated_cost"] is None for row in rows):
        return total | {"note": "not every price is known"}
    costs = {name: sum(row[name] for row in rows) for name in ("estimated_cost", "highest_cost")}
    return total | costs
