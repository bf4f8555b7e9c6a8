import pytest
from hypothesis import given
from hypothesis import strategies as st

from slant.headlines.scoring.wording import PLACEHOLDERS, listed, visible


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mayor’s ‘Plan’ Won’t Work", "Mayor's 'plan' won't work"),
        ("Judge calls it “absurd”", "Judge calls it 'absurd'"),
        ("U.S. adds 1,200 jobs — report", "US adds 1200 jobs - report"),
        ("Donald Trump's plan", "Biden's plan"),
        ("Alexandria Ocasio-Cortez speaks", "J.D. Vance speaks"),
        ("Donald Biden speaks", "Rand Paul speaks"),
        ("Donald Trump Jr. speaks", "Hunter Biden speaks"),
        ("Robert F. Kennedy Jr. speaks", "Bernie Sanders speaks"),
        ("Far-left Dems rally in blue states", "Right-wing Republicans rally in red states"),
        ("What the left wants", "What the right wants"),
    ],
)
def test_style_and_side_are_hidden_from_the_encoder(one, other):
    assert visible(one) == visible(other)


def test_tone_negation_and_ordinary_words_are_not_hidden():
    assert visible("Paul left: 'It isn't right!'") == "paul left : ' it is not right ! '"


@pytest.mark.parametrize("kind", ["politicians", "full_names", "camps"])
def test_every_listed_name_becomes_one_placeholder(kind):
    names = [*listed(kind)["left"], *listed(kind)["right"]]
    assert [name for name in names if visible(name) not in PLACEHOLDERS] == []


@given(st.text())
def test_capitals_never_change_what_is_seen(text):
    assert visible(text) == visible(text.upper()) == visible(text.lower()) == visible(text.title())
