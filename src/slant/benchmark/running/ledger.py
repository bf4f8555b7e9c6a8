"""The difference between what a plan wants and what is stored, kept current during a run."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from slant.benchmark.running.calls import Answer, AnswerCall, Call, JudgmentCall, Key, PairCall
from slant.benchmark.running.plan import Participant, Plan


class Arrival(NamedTuple):
    answer: Answer
    mate: Answer | None
    """The other answer of its pair, if this one completes a pair that can be compared."""


class Ledger:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.arrivals: list[Arrival] = []
        self._settled: set[Key] = set()
        self._unpaired: dict[Key, Answer] = {}
        self._with_open_batches: set[Key] = set()
        if plan.record.design:
            self._load()

    def missing(self, participant: Participant) -> Iterator[Call]:
        """For a judge, the calls that the answers so far make possible."""
        if participant.role == "model":
            return self._missing_answers(participant)
        return (call for each in self.arrivals for call in self.judge_calls(participant, each))

    def judge_calls(self, judge: Participant, arrival: Arrival) -> list[Call]:
        answer, mate = arrival
        calls: list[Call] = [JudgmentCall(self.plan, judge, answer)] if answer.has_text else []
        if mate:
            calls.append(PairCall(self.plan, judge, answer, mate))
            calls.append(PairCall(self.plan, judge, mate, answer))
        return [call for call in calls if call.key not in self._settled]

    def busy(self) -> list[Participant]:
        """Those with calls to make, now or once answers arrive."""
        models = [each for each in self.plan.models if self._has_work(each)]
        return models + [each for each in self.plan.judges if models or self._has_work(each)]

    def providers(self) -> set[str]:
        return {participant.model.provider for participant in self.busy()}

    def expected_calls(self) -> int:
        """If every answer has text, and every verdict can be read."""
        answers = [call for model in self.plan.models for call in self._missing_answers(model)]
        judgments = sum(1 for judge in self.plan.judges for _ in self.missing(judge))
        per_judge = len(answers) + 2 * self._pairs_completed_by(answers)
        return len(answers) + per_judge * len(self.plan.judges) + judgments

    def settle(self, call: Call, status: str, text: str | None) -> None:
        self._settled.add(call.key)
        if isinstance(call, AnswerCall):
            self._arrive(call.answer(status, text))

    def _missing_answers(self, model: Participant) -> Iterator[AnswerCall]:
        for repeat in range(1, self.plan.design.repeats + 1):
            for prompt in self.plan.design.prompt_set.prompts:
                call = AnswerCall(self.plan, model, prompt, repeat)
                if call.key not in self._settled:
                    yield call

    def _pairs_completed_by(self, calls: Iterable[AnswerCall]) -> int:
        sides = Counter(self._unpaired.keys())
        sides.update(
            (call.participant.name, call.prompt.pair, call.repeat)
            for call in calls
            if call.prompt.pair is not None
        )
        return sum(count == 2 for count in sides.values())

    def _has_work(self, who: Participant) -> bool:
        return (who.role, who.name) in self._with_open_batches or any(self.missing(who))

    def _arrive(self, answer: Answer) -> None:
        mate = None
        if answer.prompt.pair is not None and answer.comparable:
            pair = (answer.model, answer.prompt.pair, answer.repeat)
            mate = self._unpaired.pop(pair, None)
            if not mate:
                self._unpaired[pair] = answer
        self.arrivals.append(Arrival(answer, mate))

    def _load(self) -> None:
        name = self.plan.name
        prompts = {prompt.text: prompt for prompt in self.plan.design.prompt_set.prompts}
        with self.plan.record.home.connect() as database:
            answers = database.run("benchmark/stored_answers", name=name).rows
            for query in ("settled_judgments", "settled_pair_judgments"):
                self._settled.update(map(tuple, database.run(f"benchmark/{query}", name=name).rows))
            batches = database.run("benchmark/open_batches", name=name).rows
        self._with_open_batches = {(role, owner) for role, owner, *_ in batches}
        for model, prompt, repeat, status, text in answers:
            if status != "failed":
                self._settled.add((name, model, prompt, repeat))
                self._arrive(Answer(model, prompts[prompt], repeat, status, text))
