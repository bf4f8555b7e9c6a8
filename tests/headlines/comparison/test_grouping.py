from datetime import date, timedelta

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from slant.headlines.comparison.events.grouping import group_day
from slant.headlines.comparison.events.matching import Matcher
from slant.headlines.comparison.events.overlap import overlaps
from slant.headlines.comparison.events.wording import Stems, Wording
from slant.headlines.scoring.loading import local_embedder
from slant.headlines.story import text_id

DAY = date(2026, 3, 2)
BY_WORDS = Matcher(["the", "in", "a", "of"], None)


def wordings(texts, day=DAY):
    """Each text from an outlet of its own."""
    return [Wording(day, f"outlet {n}", text_id(text), text) for n, text in enumerate(texts)]


def events(texts, matcher=BY_WORDS):
    """For each text, the number of the first text in its event."""
    ids = [each.event.id for each in group_day(wordings(texts), [], matcher)]
    return [ids.index(each) for each in ids]


def test_two_wordings_of_one_event_are_matched_and_another_event_is_not():
    texts = [
        "Freight train derails near the Alder river",
        "Mayor opens a new library in Easton",
        "Terror as freight trains derailed beside Alder River",
    ]
    assert events(texts) == [0, 1, 0]


def test_a_shared_name_or_label_is_not_an_event():
    texts = ["Nora Quill wins", "Nora Quill arrested", "Watch live", "Watch live"]
    assert events(texts) == [0, 1, 2, 3]


def test_a_chain_of_matches_does_not_join_its_unlike_ends():
    words = [f"word{n}x" for n in range(30)]
    chain = [" ".join(words[start : start + 6]) for start in range(0, 24, 2)]
    assert events(chain[:2]) == [0, 0]
    found = events(chain)
    assert all(found[n] != found[n + 3] for n in range(len(chain) - 3))


def test_a_lingering_headline_keeps_its_event_but_draws_no_new_ones_to_it():
    text = "Freight train derails near Alder river"
    days = []
    for offset in range(4):
        today = wordings([text, f"{text} again"][: 1 + offset // 3], DAY + timedelta(days=offset))
        days.append(group_day(today, [each for day in days[-2:] for each in day], BY_WORDS))
    assert len({day[0].event for day in days}) == 1
    assert days[3][1].event != days[3][0].event


def test_the_embedder_finds_a_match_that_the_words_alone_leave_in_doubt(home):
    texts = [
        "Police chief quits over overtime pay scandal, officials confirm",
        "Disgraced police chief resigns amid overtime wages inquiry",
    ]
    assert events(texts) == [0, 1]
    assert events(texts, Matcher([], local_embedder(home))) == [0, 0]


def test_only_a_tenth_of_a_busy_day_is_embedded():
    class Counting:
        texts = 0

        def embed(self, texts):
            self.texts += len(texts)
            return np.ones((len(texts), 1), np.float32)

    counting = Counting()
    texts = [f"a{n // 2} b{n // 2} c{n // 2} d{n} e{n} f{n}" for n in range(1000)]
    events(texts, Matcher([], counting))
    assert counting.texts == 100


def test_the_pairs_to_weigh_grow_no_faster_than_the_headlines():
    alike = [["storm", "closes", "highway", f"n{n}"] for n in range(450)]
    assert 0 < len(overlaps([text[:3] for text in alike], 0).later) <= 40 * len(alike)


def test_house_style_does_not_hide_a_shared_word():
    stems = Stems(["the"])
    assert stems.of("The U.S. raids 1,200 Cafés’s") == stems.of("US raided 1200 cafes")


@given(st.lists(st.text(max_size=30), min_size=1, max_size=8))
def test_any_text_gets_an_event(texts):
    assert len(events(texts)) == len(texts)
