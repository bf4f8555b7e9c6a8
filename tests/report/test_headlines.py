from datetime import timedelta

import pytest

from slant.errors import SlantError
from slant.report import Scope
from slant.report.headlines.section import headline_section
from tests.report.samples import CALM, FIRST_DAY, LOADED, store_rivals, store_rows, wordy_home


@pytest.fixture(scope="module")
def rivals(tmp_path_factory):
    home = wordy_home(tmp_path_factory.mktemp("rivals"))
    store_rivals(home, "Gazette", "fox")
    return home


def section_of(home, **scope):
    return headline_section(home, Scope(**scope), benchmarks=[])


def panel_names(section):
    return [panel.name for panel in section.panels]


def panel(section, name):
    return section.panels[panel_names(section).index(name)]


def test_a_difference_in_wording_leads_and_the_rest_is_called_unclear(rivals):
    first, *others = section_of(rivals, outlets=["Gazette", "Fox News"]).findings
    assert first.claim == (
        "Headlines are more often inflammatory at fox than at Gazette, even on the same events."
    )
    assert first.evidence.startswith("100.0% at fox against 0.0% at Gazette, a gap of +100.0")
    assert "95% interval +" in first.evidence
    assert [each.claim.startswith("There is no clear difference") for each in others] == [True] * 2


def test_a_period_narrows_every_figure(rivals):
    start, end = FIRST_DAY + timedelta(2), FIRST_DAY + timedelta(4)
    section = section_of(rivals, start=start, end=end)
    assert "fox (12 headlines) against Gazette (9), from 4 March 2026 to 6 March" in section.opening
    for name, column in [("trends", "start"), ("pairs", "day"), ("blind-spots", "day")]:
        assert all(start <= day <= end for day in panel(section, name).source.data.column(column))
    assert f"--from {start} --to {end}" in panel(section, "rates").source.command


def test_one_outlet_is_described_and_not_compared(rivals):
    section = section_of(rivals, outlets=["gazette"])
    assert [each.claim for each in section.findings] == [
        "Headlines at Gazette are 100% political, 0% inflammatory and 0% negative."
    ]
    assert "nothing to compare" in section.cautions[0]
    assert panel_names(section) == ["trends", "highest-bias"]


def test_outlets_with_no_days_in_common_are_described_with_the_reason(home):
    store_rows(home, [("Early", 0, "One story", CALM), ("Late", 40, "Another story", LOADED)])
    section = section_of(home)
    assert len(section.findings) == 2
    assert "no headlines within two days of each other" in section.cautions[0]


def test_of_hundreds_of_outlets_the_two_largest_are_compared_and_all_are_exported(home):
    small = [(f"Outlet {number}", 0, f"Story {number}", CALM) for number in range(300)]
    large = [(name, day, f"{name} on {day}", CALM) for name in ("Yew", "Zed") for day in range(3)]
    store_rows(home, [*small, *large, ("Outlet 7", 0, "Not scored", None)])
    section = section_of(home)
    assert section.opening.startswith("Yew (3 headlines) against Zed (3)")
    listing = panel(section, "outlets")
    assert (len(listing.body.rows), len(listing.source.data.rows)) == (20, 302)
    assert listing.body.rows[2][:3] == ("Outlet 7", "1", "100%")
    assert listing.notes == ["Shown: 20 of 302 outlets. The CSV has them all."]


def test_unscored_headlines_are_never_counted_as_calm(home):
    store_rows(home, [("Post", 0, "Scored", LOADED), ("Post", 0, "Not scored", None)])
    section = section_of(home)
    assert "100% inflammatory" in section.findings[0].claim
    assert any("1 unscored headline" in each and "rescore" in each for each in section.cautions)


def test_with_no_scores_it_says_how_to_get_them(home):
    store_rows(home, [("Post", 0, "Not scored", None)])
    section = section_of(home)
    assert "slant headlines rescore" in section.opening
    assert not section.findings


def test_a_period_with_no_headlines_says_so(rivals):
    assert "chosen days" in section_of(rivals, end=FIRST_DAY - timedelta(1)).opening


@pytest.mark.parametrize(
    ("scope", "message"),
    [
        ({"outlets": ["Gazete"]}, "Did you mean 'Gazette'"),
        ({"outlets": ["fox"], "end": FIRST_DAY - timedelta(1)}, "no headlines in that period"),
        ({"start": FIRST_DAY, "end": FIRST_DAY - timedelta(1)}, "Swap them"),
        ({"outlets": list("abcdefg")}, "more than 6 outlets"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(rivals, scope, message):
    with pytest.raises(SlantError, match=message):
        section_of(rivals, **scope)
