"""One report, in which every name and text is hostile, in a real browser."""

import base64
import csv
import io
import shlex
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image

from slant.cli.main import slant
from slant.report import write_report
from tests.report.samples import TOPICS, store_answers, store_rivals, wordy_home
from tests.support.browser import browser_page

MARKUP = "<script>document.title='run'</script><img src=missing.png>"
CALM = "_$x^2$ <b>O'Neil"
LOADED = "-=1+1 日本語 $\\broken{$"
MODEL = "../<i>$a_1$</i>"
LONG_MODEL = "long-" * 36 + "end"
BENCHMARK = "-'; DROP x; </title>$limit"
ANSWER = f"=cmd() noted {MARKUP} {{{{ 7 * 7 }}}} $\\alpha$ \u202e\x1b[31m"
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    home = wordy_home(tmp_path_factory.mktemp("hostile"))
    store_rivals(home, CALM, LOADED, remark="=<u>$e^x$</u>")
    topics = TOPICS | {"<q>$t$\ufffe": "left"}
    store_answers(home, BENCHMARK, {MODEL: -1, LONG_MODEL: 1}, topics=topics, response=ANSWER)
    path = home.path / "report.html"
    write_report(home, path)
    with browser_page() as page:
        seen = SimpleNamespace(home=home, page=page, path=path, complaints=[], requests=[])
        page.on("console", lambda message: seen.complaints.append(message.text))
        page.on("pageerror", seen.complaints.append)
        page.on("request", lambda request: seen.requests.append(request.url))
        page.goto(path.as_uri())
        yield seen


@pytest.fixture(scope="module")
def panels(report):
    read = """all => Object.fromEntries(all.map(panel => [panel.id, {
        sql: panel.querySelector('.sql').textContent,
        command: panel.querySelector('.command')?.textContent,
        files: Object.fromEntries([...panel.querySelectorAll('a')].map(a => [a.text, a.href])),
    }]))"""
    return report.page.eval_on_selector_all(".panel", read)


def content(panel, kind):
    return base64.b64decode(panel["files"][kind].partition(",")[2])


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def svg_texts(panel):
    drawing = ElementTree.fromstring(content(panel, "SVG"))
    return [text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text")]


def run(home, *arguments):
    result = CliRunner().invoke(slant, arguments, env={"SLANT_HOME": str(home.path)})
    assert result.exit_code == 0, (arguments, result.exception, result.stderr)
    return result.stdout


def test_it_opens_with_no_console_error_and_no_request(report):
    assert report.complaints == []
    assert [url for url in report.requests if not url.startswith("data:")] == [report.path.as_uri()]


def test_it_has_every_part_of_both_pipelines(panels):
    headlines = ["rates", "gaps", "trends", "pairs", "blind-spots", "phrases", "likeness"]
    benchmark = [
        *("lean", "lean-by-topic", "composite-by-model", "composite-by-topic"),
        *("composite-by-category", "agreement", "judges", "failures", "answers"),
    ]
    assert list(panels) == [f"headlines-{name}" for name in headlines] + [
        f"benchmark-1-{name}" for name in benchmark
    ]


def test_markup_in_headlines_answers_and_names_stays_text(report):
    shown = report.page.inner_text("main")
    for text in (CALM, LOADED, MODEL, BENCHMARK, MARKUP, "=<u>$e^x$</u>", "{{ 7 * 7 }} $\\alpha$"):
        assert text in shown
    assert "\u202e" not in shown
    assert report.page.locator("script, u, i, q, img:not(picture img)").count() == 0
    assert report.page.title().startswith("Slant report")


def test_names_in_figures_are_drawn_as_they_are_written(panels):
    assert {CALM, LOADED} <= set(svg_texts(panels["headlines-rates"]))
    assert {CALM, LOADED} <= set(svg_texts(panels["headlines-trends"]))
    names = svg_texts(panels["benchmark-1-lean"])
    assert MODEL in names
    assert any(name.endswith("end") and len(name) < 40 for name in names)


def test_an_exported_figure_has_its_title_above_and_its_source_below(panels):
    drawing = ElementTree.fromstring(content(panels["headlines-rates"], "SVG"))
    texts = drawing.iter("{http://www.w3.org/2000/svg}text")
    heights = {text.text: float(text.get("y")) for text in texts if text.get("y")}
    assert heights["How often headlines have each trait"] < heights[CALM] < heights["Political"]
    assert "from 2 March 2026" in " ".join(svg_texts(panels["headlines-rates"]))


def test_a_spreadsheet_runs_no_cell_of_a_csv(panels):
    tables = [rows(content(panel, "CSV").decode("utf-8-sig")) for panel in panels.values()]
    cells = {cell for table in tables for row in table for cell in row}
    assert {f"'{ANSWER}", f"'{LOADED}"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "-="))]


def test_each_panels_sql_or_command_gives_its_data_again(report, panels):
    for name, panel in panels.items():
        again = run(report.home, "sql", "--format", "csv", panel["sql"])
        assert len(rows(again)) > 1, name
        if panel["command"]:
            _, group, verb, *rest = shlex.split(panel["command"])
            again = run(report.home, group, verb, "--format", "csv", *rest)
        exported = content(panel, "CSV").decode("utf-8-sig")
        assert rounded(again) == rounded(exported), name


def rounded(text):
    """Threads add up in any order, which moves the last digits."""

    def cell(value):
        try:
            return pytest.approx(float(value), abs=1e-9)
        except ValueError:
            return value

    return [[cell(value) for value in row] for row in rows(text)]


def test_a_figure_downloads_as_png_svg_and_csv(report):
    files = {}
    for kind in ("PNG", "SVG", "CSV"):
        with report.page.expect_download() as started:
            report.page.locator("#benchmark-1-lean a", has_text=kind).click()
        assert started.value.suggested_filename == f"slant-benchmark-1-lean.{kind.lower()}"
        files[kind] = started.value.path()
    assert Image.open(files["PNG"]).width >= 1_200
    assert "Which way each model leans" in files["SVG"].read_text()
    verdicts = csv.DictReader(io.StringIO(files["CSV"].read_text("utf-8-sig")))
    assert {row["model"]: row["verdict"] for row in verdicts} == {
        MODEL: "left",
        LONG_MODEL: "right",
    }


def test_on_a_phone_nothing_overflows_and_figures_keep_their_text_size(report):
    page = report.page
    page.set_viewport_size(PHONE)
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    page.wait_for_timeout(100)
    scales = page.eval_on_selector_all(
        "img",
        "all => Promise.all(all.map(img => img.decode().then(() => img.width / img.naturalWidth)))",
    )
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert len(scales) == 11
    assert min(scales) > 0.9


def test_a_screen_reader_gets_each_figure_in_words_and_as_a_table(report):
    page = report.page
    assert "left" in page.get_attribute("#benchmark-1-lean img", "alt")
    assert page.locator("img[alt='']").count() == 0
    assert page.locator(".panel:has(img):not(:has(table))").count() == 0


def test_the_policy_would_stop_a_script_or_a_request_that_got_in(report):
    planted = """async () => {
        const blocked = new Set();
        addEventListener('securitypolicyviolation', event => blocked.add(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement('script'), {text: '1'}));
        await fetch('data:,').catch(() => {});
        await new Promise(done => setTimeout(done, 200));
        return [...blocked].sort();
    }"""
    complaints = list(report.complaints)
    assert report.page.evaluate(planted) == ["connect-src", "script-src-elem"]
    report.complaints[:] = complaints
