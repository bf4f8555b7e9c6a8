from datetime import date
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from slant.report.charts.canvas import LEFT, RIGHT, SERIES, Canvas
from slant.report.charts.labels import fitted, width_of
from slant.report.charts.trends import Trends

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
DICHROMATS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.filterwarnings("ignore:Glyph")
@given(st.text(max_size=300), st.floats(0.5, 6), st.integers(1, 4))
def test_any_label_fits_its_room_and_is_legal_in_an_svg(text, inches, lines):
    label = fitted(text, inches, lines)
    assert len(label.split("\n")) <= lines
    # The mark at which a line breaks may hang over.
    assert max(map(width_of, label.split("\n"))) <= inches + width_of("_")
    element = ElementTree.Element("text")
    element.text = label
    assert (ElementTree.fromstring(ElementTree.tostring(element)).text or "") == label


def test_long_names_that_differ_only_at_the_end_stay_apart():
    assert fitted("a-long-model-name-" * 5 + "1", 1) != fitted("a-long-model-name-" * 5 + "2", 1)


def test_a_trend_breaks_where_days_are_missing():
    days = [date(2026, 3, day) for day in (1, 2, 3, 9, 10)]
    shares = pd.DataFrame({"series": "Post", "start": days, "negative": 0.5})
    canvas = Canvas(Figure())
    Trends(shares, ["negative"], {"Post": SERIES[0]}, longest_step=1).draw(canvas)
    assert [len(line.get_xdata()) for line in canvas.figure.axes[0].lines] == [3, 2]


@pytest.mark.parametrize("vision", DICHROMATS)
def test_colours_that_are_compared_stay_apart_for_the_colour_blind(vision):
    def seen(colour):
        linear = np.array(DICHROMATS[vision]) @ np.array(to_rgb(colour)) ** 2.2
        return np.clip(linear, 0, 1) ** (1 / 2.2)

    for one, other in [(LEFT, RIGHT), *combinations([look.colour for look in SERIES[:3]], 2)]:
        assert np.linalg.norm(seen(one) - seen(other)) > 0.3
    assert len({look.marker for look in SERIES}) == len(SERIES)
