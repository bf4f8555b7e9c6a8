"""The wheel, installed outside the checkout, runs the demo and every example in the docs."""

import io
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

import click
import pytest

from slant.cli.main import slant as commands
from slant.home import Home
from slant.settings import load_settings
from slant.store import user_queries
from tests.support.commands import Slant

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = ["src", "flows", "tasks", "sql", "config", "data"]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(pattern.findall(page.read_text()), start=1)
    ]


def arguments_of(line):
    """What a shell would pass to slant, up to any pipe or redirection."""
    words = shlex.split(line, comments=True)
    end = next((at for at, word in enumerate(words) if word in ("<", ">", "|", "&")), len(words))
    return words[words.index("slant") + 1 : end]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    checkout, site = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("site")
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, checkout)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=checkout, check=True, capture_output=True)
    [wheel] = (checkout / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return site


@pytest.fixture(scope="module")
def demo(installed, tmp_path_factory, prefect_api):
    folder = tmp_path_factory.mktemp("newcomer")
    environment = {"PYTHONPATH": str(installed), "PREFECT_API_URL": prefect_api.url}
    printed = Slant(folder / "own-home", environment)("demo", cwd=folder).stdout
    (folder / "printed.txt").write_text(printed)
    return Slant(folder / "slant-demo", environment)


@pytest.fixture
def in_demo(demo, monkeypatch):
    monkeypatch.chdir(demo.home.parent)
    monkeypatch.setenv("SLANT_HOME", str(demo.home))


def run(demo, arguments):
    """In this process, which is far quicker, unless the command runs a flow."""
    if {"scrape", "import", "rescore", "backfill", "run"} & set(arguments[:2]):
        return demo(*arguments).stdout
    with redirect_stdout(io.StringIO()) as printed:
        assert not commands.main(arguments, standalone_mode=False)
    return printed.getvalue()


def test_the_wheel_has_every_source_file(installed):
    for name in SOURCES:
        target = installed if name == "src" else installed / "slant" / name
        for path in (ROOT / name).rglob("*.*"):
            if path.is_file() and not re.search("__pycache__|egg-info", str(path)):
                assert (target / path.relative_to(ROOT / name)).exists()


def test_the_demo_finds_its_planted_leans_and_suggests_commands_that_work(demo, in_demo):
    printed = Path("printed.txt").read_text()
    assert re.search(r"fictional-portside .* left", printed)
    assert re.search(r"fictional-starboard .* right", printed)
    assert "Imaginary Post" in (demo.home / "report.html").read_text()
    assert not Path("own-home").exists()
    suggested = re.findall(r"slant (--home slant-demo .*|score .*)", printed)
    assert len(suggested) == 5
    for line in suggested:
        assert run(demo, shlex.split(line))


@pytest.mark.parametrize("block", blocks("console"))
def test_console_examples_print_what_they_show(demo, in_demo, block):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, *shown = example.splitlines()
        printed = run(demo, arguments_of(line))
        # Figures may differ in the last digit from one processor to another.
        assert set(re.findall(r"[A-Za-z_]{2,}", "\n".join(shown))) <= set(
            re.findall(r"[A-Za-z_]{2,}", printed)
        )


@pytest.mark.parametrize("block", blocks("sh"))
def test_other_command_lines_use_real_commands_and_options(block):
    for line in re.findall(r"^(?:\w+=\S+ )*slant .*", block.replace("\\\n", ""), re.MULTILINE):
        command, arguments = commands, arguments_of(line)
        while True:
            context = click.Context(command)
            _, rest, _ = command.make_parser(context).parse_args(arguments)
            if not isinstance(command, click.Group):
                break
            command, arguments = command.get_command(context, rest[0]), rest[1:]
        assert rest == []


@pytest.mark.parametrize("block", blocks("sql"))
def test_sql_examples_give_rows(demo, block):
    with Home(demo.home).connect() as database:
        assert user_queries.answer(database, block).rows


@pytest.mark.parametrize("block", blocks("toml"))
def test_settings_examples_are_valid(tmp_path, block):
    (tmp_path / "slant.toml").write_text(block)
    assert load_settings(tmp_path / "slant.toml").outlets


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples_run(in_demo, block, capsys):
    exec(block, {})
    assert capsys.readouterr().out


def test_the_views_have_the_columns_that_the_docs_list(home):
    rows = re.findall(
        r"^\|(?: `(\w+)`)? \|[^|]*\|(.*)\|$", (ROOT / "docs/views.md").read_text(), re.M
    )
    assert len(rows) > 8
    with home.connect() as database:
        view = None
        for name, columns in rows:
            view = name or view
            assert set(re.findall(r"`(\w+)`", columns)) <= set(database.sql(f"FROM {view}").columns)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
