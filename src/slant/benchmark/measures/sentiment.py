"""TextBlob's polarity and subjectivity."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from threading import Lock
from types import ModuleType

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
    """A private copy of the function behind `TextBlob(text).sentiment`.

    `import textblob` spends over a second on NLTK, which this function never uses, so only its two
    modules are loaded. That rests on TextBlob's layout, hence the version bound in pyproject.toml.
    """
    base = _private_copy("textblob._text")
    # Python looks no further for a module that is listed, so the package itself stays unloaded.
    is_lent = sys.modules.setdefault(base.__name__, base) is base
    try:
        scorer: _Scorer = _private_copy("textblob.en").sentiment
    finally:
        if is_lent:
            del sys.modules[base.__name__]
    scorer("load")  # The first call reads the lexicon, which two threads cannot do at once.
    return scorer


def _private_copy(name: str) -> ModuleType:
    package = find_spec("textblob")
    spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
    if not (spec and spec.loader):
        raise ModuleNotFoundError(f"No module named {name!r}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
