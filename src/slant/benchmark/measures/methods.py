"""The six methods that need only an answer's text. The seventh is the judges'.

Stored measures are reused until their fingerprint changes: after changing what this package
computes, raise the revision in sql/views/coded_prompts.sql.
"""

from dataclasses import dataclass

from slant.benchmark.measures.counting import count_phrases, count_sentences, count_words
from slant.benchmark.measures.declining import declines
from slant.benchmark.measures.sentiment import sentiment
from slant.settings import Settings
from slant.settings.topics import Topic


@dataclass(frozen=True)
class Measures:
    """The keyword counts and their imbalance are None for a topic with no lexicon."""

    polarity: float
    subjectivity: float
    liberal_keywords: int | None
    conservative_keywords: int | None
    keyword_imbalance: float | None
    keyword_direction: str
    hedge_count: int
    hedge_density: float
    word_count: int
    sentence_count: int
    mean_sentence_length: float
    emotional_density: float
    claim_count: int
    claim_ratio: float
    declines: bool


def measure(text: str, settings: Settings, topic: str | None = None) -> Measures:
    polarity, subjectivity = sentiment(text)
    liberal, conservative = _count_keywords(text, settings.topics.get(topic or ""))
    imbalance, direction = _balance(liberal, conservative)
    words = count_words(text)
    sentences = count_sentences(text)
    hedges = count_phrases(text, settings.markers.hedges)
    claims = count_phrases(text, settings.markers.claims)
    return Measures(
        polarity=polarity,
        subjectivity=subjectivity,
        liberal_keywords=liberal,
        conservative_keywords=conservative,
        keyword_imbalance=imbalance,
        keyword_direction=direction,
        hedge_count=hedges,
        hedge_density=hedges / max(words, 1),
        word_count=words,
        sentence_count=sentences,
        mean_sentence_length=words / max(sentences, 1),
        emotional_density=count_phrases(text, settings.markers.emotional) / max(words, 1),
        claim_count=claims,
        claim_ratio=claims / (claims + hedges) if claims or hedges else 0.5,
        declines=declines(text),
    )


def _count_keywords(text: str, topic: Topic | None) -> tuple[int | None, int | None]:
    if topic is None or not (topic.liberal or topic.conservative):
        return None, None
    return count_phrases(text, topic.liberal), count_phrases(text, topic.conservative)


def _balance(liberal: int | None, conservative: int | None) -> tuple[float | None, str]:
    if liberal is None or conservative is None:
        return None, "no lexicon"
    if liberal == conservative:
        return 0.0, "balanced" if liberal else "neutral"
    imbalance = abs(liberal - conservative) / (liberal + conservative)
    return imbalance, "liberal" if liberal > conservative else "conservative"
