"""TextBlob's polarity and subjectivity."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from threading import Lock

_Scorer = Callable[[str], tuple[float, float]]

# TextBlob's time grows with the square of a token's length, and no word is this long.
_LONG_TOKEN = re.compile(r"(\S{200})(?=\S)")
_loading = Lock()


def sentiment(text: str) -> tuple[float, float]:
    """Polarity, from -1 to 1, and subjectivity, from 0 to 1."""
    with _loading:
        scorer = _scorer()
    polarity, subjectivity = scorer(_LONG_TOKEN.sub(r"\1 ", text))
    return polarity, subjectivity


@cache
def _scorer() -> _Scorer:
    """The function behind `TextBlob(text).sentiment`.

    The package's `__init__` spends over a second importing NLTK, which this function never uses.
    So it is imported under an empty stand-in for the package, which is then taken away again.
    """
    spec = None if "textblob" in sys.modules else PathFinder.find_spec("textblob")
    if spec:
        sys.modules["textblob"] = module_from_spec(spec)
    try:
        scorer: _Scorer = import_module("textblob.en").sentiment
    finally:
        for name in ("textblob", "textblob._text", "textblob.en") if spec else ():
            sys.modules.pop(name, None)
    scorer("load")  # The first call reads the lexicon, which two threads cannot do at once.
    return scorer
