import os

import pytest

from slant.errors import SlantError
from slant.report import Scope, write_report


def test_an_empty_home_gets_a_report_that_says_so(slant, tmp_path):
    slant("report", cwd=tmp_path)
    html = (tmp_path / "slant-report.html").read_text()
    assert "No headlines are stored yet" in html
    assert "No benchmark is stored yet" in html
    assert "<code>slant headlines scrape</code>" in html
    assert "<img" not in html


def test_a_mistake_leaves_the_last_report_as_it_was(home, tmp_path):
    path = tmp_path / "report.html"
    path.write_text("the last one")
    with pytest.raises(SlantError):
        write_report(home, path, Scope(benchmarks=["unknown"]))
    assert path.read_text() == "the last one"


def test_a_pipe_or_device_is_never_replaced_by_the_report(home, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with pytest.raises(SlantError, match="not an ordinary file"):
        write_report(home, pipe)
    assert pipe.is_fifo()
