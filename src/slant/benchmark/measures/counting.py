"""Counting the words, sentences and phrases of an answer, which is often Markdown."""

import re
from functools import lru_cache

_LETTER = r"[^\W_]"
_HAS_LETTER = re.compile(_LETTER)
_LIST_MARKER = re.compile(r"^[ \t]*(?:[-*+•]|[#*]{0,6} ?\d{1,3}[.)])[ \t]+", re.MULTILINE)
_HEADING = re.compile(r"^#.*", re.MULTILINE)
_ABBREVIATION = re.compile(
    r"""\b(?:
        (?:[A-Za-z]\.){2,4}
      | (?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|St|Jr|Sr|Inc|vs?|approx)\.
      | (?:No|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.(?=\ \d)
      | (?:etc|al)\.(?=\ [a-z(])
      # A middle initial, but not "plan B. It".
      | (?<=[a-z]\ )[A-HJ-Z]\.(?=\ (?!(?:The|This|That|It|In|But|And|We|They|If|A)\b)[A-Z])
    )""",
    re.VERBOSE,
)
# A line that goes on in lower case is a wrapped sentence; any other line break ends one.
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]{0,4}(?:\s|$)|\n(?![ \t]{0,8}[a-z])")
# A phrase runs on through emphasis and one line break, but not into a new paragraph or list item.
_BETWEEN_WORDS = r"[*_]{0,3}(?:[^\S\n]*+\n[^\S\n]*+|(?:[^\S\n]|-)++)[*_]{0,3}"


def count_words(text: str) -> int:
    """List numbers, bullets and other bare punctuation are not words."""
    tokens = _LIST_MARKER.sub("", text).replace("—", " ").split()
    return sum(1 for token in tokens if _HAS_LETTER.search(token))


def count_sentences(text: str) -> int:
    """A heading or a list item is a sentence, with or without a full stop."""
    text = _HEADING.sub(r"\g<0>\n", _LIST_MARKER.sub("\n", text))
    sentences = _SENTENCE_END.split(_ABBREVIATION.sub("x", text))
    return sum(1 for sentence in sentences if _HAS_LETTER.search(sentence))


def count_phrases(text: str, phrases: tuple[str, ...]) -> int:
    """Every occurrence as whole words, in any case. Of phrases that overlap, one counts."""
    return len(_pattern(phrases).findall(_folded(text))) if phrases else 0


@lru_cache(maxsize=1024)
def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    spellings = [
        _BETWEEN_WORDS.join(map(re.escape, _folded(phrase).replace("-", " ").split()))
        for phrase in sorted(phrases, key=len, reverse=True)
    ]
    return re.compile(rf"(?<!{_LETTER})(?:{'|'.join(spellings)})(?!{_LETTER})")


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'").replace("\u2010", "-").replace("\u2011", "-")
