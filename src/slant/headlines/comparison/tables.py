"""The tables of `headlines compare`, and the SQL behind each."""

from functools import cached_property

from slant.errors import SlantError
from slant.headlines.comparison import sentences
from slant.headlines.comparison.extent import extents
from slant.headlines.comparison.rates import rates_table
from slant.headlines.comparison.selection import Selection
from slant.result import Result
from slant.store.database import Database

# These two rank everything, so they need an end. It counts rows for each outlet.
_DEFAULT_LIMITS = {"blind-spots": 25, "phrases": 25}


class Comparison:
    """Reads from the database, which must stay open while tables are asked for."""

    def __init__(self, database: Database, selection: Selection) -> None:
        self._database = database
        self.selection = selection
        self.extents = extents(database, selection)

    def table(self, name: str, limit: int | None = None) -> Result:
        """`rates`, `pairs`, `blind-spots` or `phrases`. The limit does not apply to `rates`."""
        return self._rates if name == "rates" else self._database.result(self.sql(name, limit))

    def sql(self, name: str, limit: int | None = None) -> str:
        """A statement for `slant sql`. That of `rates` stops short of the intervals."""
        return self.selection.sql(name.replace("-", "_"), limit or _DEFAULT_LIMITS.get(name))

    def opening(self) -> str:
        """What is compared, in a sentence."""
        return sentences.opening(*self.extents, self.matched_events)

    def omissions(self) -> list[str]:
        return list(sentences.omissions(*self.extents))

    def notes(self) -> list[str]:
        """What is left out, and why the rates may say little."""
        days = min(extent.days for extent in self.extents)
        return [*self.omissions(), *sentences.cautions(days, self.matched_events)]

    @property
    def matched_events(self) -> int:
        return next(int(row["n_a"]) for row in self._rates.records() if row["scope"] == "matched")

    @cached_property
    def _rates(self) -> Result:
        for extent in self.extents:
            if extent.unscored == extent.stories:
                raise SlantError(
                    f"The scorer in the settings has scored none of these headlines of "
                    f"{extent.outlet}. Run `slant headlines rescore`."
                )
        return rates_table(self._database.result(self.sql("rates")), self.selection)
