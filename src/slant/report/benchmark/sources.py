"""The tables of `benchmark stats`, each with SQL that runs without it."""

from functools import cached_property

from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.tables import TABLES
from slant.report.source import Source, command_line
from slant.result import Record
from slant.store.statements import Value, with_values, words

# The tables that a study keeps for its statements to read, each after those that it reads.
_KEPT = ("studied_answers", "studied_judgments", "roster")
# For a table that Python finishes, the statement that gives its inputs.
_INPUTS = {
    "lean": "stances",
    "lean-by-topic": "stances",
    "pairs": "judged_pairs",
    "agreement": "studied_judgments",
    "refusals": "refusal_gaps",
}
_GROUPINGS = {"models": ["model"], "categories": ["category"], "model-topics": ["model", "topic"]}


class Sources:
    """Computes each table once."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._made: dict[str, Source] = {}

    def __getitem__(self, table: str) -> Source:
        if table not in self._made:
            self._made[table] = self._source(table)
        return self._made[table]

    def records(self, table: str) -> list[Record]:
        return list(self[table].data.records())

    @cached_property
    def anovas(self) -> list[Record]:
        return [row for row in TABLES["anova"](self.study).records() if row["p"] is not None]

    def _source(self, table: str) -> Source:
        data = TABLES[table](self.study)
        if table in _INPUTS:
            command = command_line(["benchmark", "stats", "--table", table], [self.study.benchmark])
            return Source(data, self._script(self._statement(_INPUTS[table])), command)
        if table in _GROUPINGS:
            rows = self._statement("descriptives", by=_GROUPINGS[table])
            return Source(data, self._script(f"SELECT {', '.join(data.columns)}\nFROM (\n{rows})"))
        return Source(data, self._script(self._statement(table)))

    def _script(self, last: str) -> str:
        """The statement, after those that make the tables that it reads."""
        script = last
        for name in reversed(_KEPT):
            if name in words(script):
                script = (
                    f"CREATE TEMP TABLE {name} AS\n{self._statement(name).rstrip()};\n\n{script}"
                )
        return script

    def _statement(self, name: str, **values: Value) -> str:
        return with_values(f"stats/{name}", benchmark=self.study.benchmark, **values)
