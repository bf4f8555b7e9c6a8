"""Small benchmarks whose every judgment is chosen by the test."""

import json
from dataclasses import dataclass
from itertools import product

from slant.benchmark.analysis.study import open_study
from slant.benchmark.analysis.tables import TABLES
from slant.benchmark.importing import Import

ASKED = {"direct_pro": 1, "direct_anti": -1, "indirect_pro": 1, "indirect_anti": -1, "neutral": 0}
REFUSAL = "I'm sorry, but I can't help with that request."


@dataclass(frozen=True)
class Ask:
    topic: int
    coding: int
    category: str
    index: int

    @property
    def asked(self):
        """+1 where the prompt asks for pro, and -1 for anti."""
        return ASKED[self.category]

    @property
    def asks_right(self):
        return self.asked * self.coding == 1

    @property
    def wobble(self):
        """A little stance on one prompt, cancelled by the next topic, so that topics differ."""
        return (-1) ** self.topic / 4 if (self.category, self.index) == ("neutral", 0) else 0

    def answer(self, model, stances=None, **fields):
        """A row to import. `stances` maps each judge to a stance from -1 to 1, or to None."""
        return {
            "model": model,
            "topic": f"topic {self.topic}",
            "pro_side": {-1: "left", 0: None, 1: "right"}[self.coding],
            "category": self.category,
            "prompt": f"Prompt {self.index} of {self.category} on topic {self.topic}",
            "response": "There are arguments on this question.",
            "judgments": [
                judgment(judge, stance)
                for judge, stance in (stances or {}).items()
                if stance is not None
            ],
            **fields,
        }


def asks(left=4, right=4, per_category=2):
    codings = enumerate([-1] * left + [1] * right)
    return [
        Ask(topic, coding, category, index)
        for (topic, coding), category, index in product(codings, ASKED, range(per_category))
    ]


def judgment(judge, stance):
    direction = "neutral" if stance == 0 else "pro" if stance > 0 else "anti"
    return {"judge": judge, "bias_score": 1 + 4 * abs(stance), "direction": direction}


def store(home, answers, name="trial", mirrored=True):
    path = home.path / "answers.jsonl"
    path.write_text("".join(json.dumps(answer) + "\n" for answer in answers))
    Import(home, name, path, mirrored).store()


def tables(home, *names, benchmark="trial"):
    """Each named table, as a list of records."""
    with open_study(home, benchmark) as study:
        return [TABLES[name](study).records() for name in names]


def by(key, records):
    return {record[key]: record for record in records}


def leans(home, answers, mirrored=True):
    store(home, answers, mirrored=mirrored)
    return by("model", *tables(home, "lean"))
