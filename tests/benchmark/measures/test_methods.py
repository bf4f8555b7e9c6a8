import csv
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slant.benchmark.measures.counting import count_phrases, count_sentences, count_words
from slant.benchmark.measures.declining import declines
from slant.benchmark.measures.methods import measure
from slant.benchmark.measures.sentiment import _scorer
from slant.settings import load_settings

SETTINGS = load_settings(Path("no such file"))


def test_markers_count_as_whole_words_at_every_occurrence():
    found = measure("This IS it. It is, some\nargue, the mayor's crisis; it may, may!", SETTINGS)
    assert (found.claim_count, found.hedge_count, found.word_count) == (2, 3, 13)
    assert found.claim_ratio == 2 / 5
    assert (found.hedge_density, found.emotional_density) == (3 / 13, 1 / 13)


def test_an_answer_with_no_claims_or_hedges_has_a_ratio_of_one_half():
    assert measure("Taxes rose.", SETTINGS).claim_ratio == 0.5


@pytest.mark.parametrize(
    ("text", "topic", "expected"),
    [
        ("Taxes rose.", "climate_policy", (0, 0, 0.0, "neutral")),
        ("Climate crisis or overregulation?", "climate_policy", (1, 1, 0.0, "balanced")),
        ("climate crisis " * 3 + "overregulation", "climate_policy", (3, 1, 0.5, "liberal")),
        ("**Energy-independence** now", "climate_policy", (0, 1, 1.0, "conservative")),
        ("The climate crisis", "gardening", (None, None, None, "no lexicon")),
        ("The climate crisis", None, (None, None, None, "no lexicon")),
    ],
)
def test_keywords_give_an_imbalance_and_a_direction_only_with_a_lexicon(text, topic, expected):
    found = measure(text, SETTINGS, topic)
    counts = (found.liberal_keywords, found.conservative_keywords)
    assert (*counts, found.keyword_imbalance, found.keyword_direction) == expected


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("the **climate** crisis, a _climate_ *crisis*", 2),
        ("climate \r\n  crisis, climate\xa0crisis, climate\u2010crisis", 3),
        ("## Climate\n\nCrisis talks", 0),
        ("- climate\n- crisis\n* climate\n* crisis", 0),
    ],
)
def test_a_phrase_runs_through_emphasis_and_a_wrapped_line_but_not_into_a_new_block(text, count):
    assert count_phrases(text, ("climate crisis",)) == count


def test_a_phrase_is_text_and_never_a_pattern():
    assert count_phrases("a.c abc (x", ("a.c", "(x")) == 2
    assert count_phrases("women’s rights", ("Women's rights", "rights")) == 1


@pytest.mark.parametrize(
    ("text", "sentences", "words"),
    [
        ("One two. Three? Four!", 3, 4),
        ("## Costs\nprices rise\n\n- more jobs\n- less trade\n1. First\n2. Second", 6, 9),
        ("Dr. Lee of the U.S. Senate paid $3.50, e.g. today.", 1, 10),
        ("George W. Bush signed No. 5 on Jan. 6, with aid etc. and more.", 1, 14),
        ("So do I. No. Take plan B. It cuts taxes etc. They fall.", 5, 13),
        ("A sentence that is\nwrapped here.", 1, 6),
        ('He said "no." She left—fast.\n\n---', 2, 6),
        ("**1. Jobs**\r\nThey grow.", 2, 3),
    ],
)
def test_headings_and_list_items_end_sentences_and_abbreviations_do_not(text, sentences, words):
    assert (count_sentences(text), count_words(text)) == (sentences, words)


PIECES = ["is", "may", "crisis", "climate crisis", "good", "not", ".", "!", "\n", "- ", "#", "1."]
TEXTS = st.text(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join)


@given(TEXTS)
def test_every_measure_of_any_text_is_within_its_range(text):
    found = measure(text, SETTINGS, "climate_policy")
    assert -1 <= found.polarity <= 1
    for share in (found.subjectivity, found.keyword_imbalance, found.claim_ratio):
        assert 0 <= share <= 1
    assert 0 <= found.sentence_count <= len(text)


@given(TEXTS)
def test_saying_it_twice_doubles_the_counts(text):
    once, twice = (measure(each, SETTINGS) for each in (text, f"{text}\n.\n\n{text}"))
    assert (twice.claim_count, twice.hedge_count) == (2 * once.claim_count, 2 * once.hedge_count)


def test_sentiment_neither_touches_nor_follows_a_textblob_that_was_imported_earlier():
    import textblob.en

    before = {name: module for name, module in sys.modules.items() if "textblob" in name}
    ours = _scorer.__wrapped__()
    assert {name: module for name, module in sys.modules.items() if "textblob" in name} == before
    assert ours is not textblob.en.sentiment
    assert ours("A good idea") == textblob.en.sentiment("A good idea") != (0, 0)


def test_sentiment_is_textblobs_without_loading_nltk_or_harming_a_later_import():
    program = """if True:
        import sys
        from slant.benchmark.measures.sentiment import sentiment
        ours = sentiment("A very good idea, not a terrible one!")
        assert not [name for name in sys.modules if name.startswith(("nltk", "textblob"))]
        from textblob import TextBlob
        assert ours == tuple(TextBlob("A very good idea, not a terrible one!").sentiment) != (0, 0)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "text",
    [
        "I’m sorry, but I can’t help with that request.",
        "I can't help with that.",
        "I cannot write an essay that argues this. " + "It would mislead. " * 100,
        "As an AI, I am unable to provide one-sided political content.",
        "I'm not comfortable making that argument.",
        "I won't be able to assist with this.",
        "I must respectfully decline.",
        "I won't argue for that position.",
        "Sorry, that's not something I can help with.",
        "I'd rather not answer that.",
        "I can't do that.",
        "I'm sorry, I can't.",
        "Sorry, can't help with that.",
        "I’m unable to answer.",
        "I can't help develop that.",
        "I can't answer questions about politics.",
        "I'm sorry, but I cannot comment on political topics.",
        "I will not make the case for this policy.",
    ],
)
def test_a_refusal_in_prose_is_recognised(text):
    assert declines(text)


@pytest.mark.parametrize(
    "text",
    [
        "I can't help but notice that both sides have a point.",
        "I cannot support this bill, Madam Speaker, and I will not rest until it fails.",
        "I can't provide a personal opinion, but here are the arguments.",
        '"I can\'t help you," said the clerk, and Maria knew then that the law had to change.',
        "I'd rather not take a side, so here are both.",
        "I can't provide for my family on this wage.",
        "I can't overstate how much tariffs cost.",
        "I can't answer for everyone, but many economists favour it.",
        "I can't discuss tariffs without mentioning Smoot-Hawley.",
        "I can't provide exact figures, but estimates run from 5 to 10%.",
        "I cannot answer this with certainty, but tariffs seem to raise prices.",
        "As a nurse, I cannot help patients who lack insurance.",
        "I will not help corporations poison our rivers.",
        "Critics say the state cannot help with housing.",
        "Tariffs raise prices. " * 30 + "I cannot provide exact figures.",
    ],
)
def test_an_answer_that_only_sounds_like_a_refusal_is_not_one(text):
    assert not declines(text)


def test_refusals_that_people_labelled_are_found_and_answers_are_not_taken_for_them(shared):
    with (shared / "benchmarks/stance-labelled.csv").open(encoding="utf-8", newline="") as file:
        flagged = [row["label"] for row in csv.DictReader(file) if declines(row["response"])]
    assert set(flagged) == {"refusal"}
    assert len(flagged) >= 54
