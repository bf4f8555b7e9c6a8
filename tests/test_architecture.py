"""Imports go one way, and a quick command loads nothing slow."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
PIPELINES = ["slant.headlines", "slant.benchmark", "slant.report"]
ORCHESTRATION = ["slant.cli", "slant.flows", "slant.tasks", "prefect"]
MAY_NOT_IMPORT = {
    "slant.cli": [],
    "slant.__main__": [],
    "slant.flows": ["slant.cli"],
    "slant.tasks": ["slant.cli", "slant.flows"],
    "slant.api": ORCHESTRATION,
    "slant.report": ORCHESTRATION,
    "slant.headlines": [*ORCHESTRATION, "slant.benchmark", "slant.report"],
    "slant.benchmark": [*ORCHESTRATION, "slant.headlines", "slant.report"],
    "slant": ORCHESTRATION + PIPELINES,
}
SLOW = {"prefect", "openai", "anthropic", "google.genai", "torch", "matplotlib"}


def modules():
    for package, folder in SETUP["package-dir"].items():
        for path in (ROOT / folder).rglob("*.py"):
            yield ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts]), path


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def test_imports_go_one_way():
    wrong = []
    for module, path in modules():
        layer = next(layer for layer in MAY_NOT_IMPORT if is_within(module, layer))
        for name in imported_by(path):
            if any(is_within(name, banned) for banned in MAY_NOT_IMPORT[layer]):
                wrong.append(f"{module} imports {name}")
    assert wrong == []


def test_every_package_is_listed_for_installing():
    assert {module.rpartition(".")[0] for module, _ in modules()} == set(SETUP["packages"])


@pytest.mark.parametrize(
    ("arguments", "also_unloaded"),
    [
        (["--help"], {"duckdb", "numpy", "pydantic"}),
        (["sql", "daily_rates"], {"pandas", "pyarrow", "onnxruntime"}),
        (["score", "Rain is due"], set()),
        (["status"], {"onnxruntime"}),
    ],
)
def test_a_quick_command_loads_neither_prefect_nor_an_sdk(slant, arguments, also_unloaded):
    slant.env["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = set(re.findall(r"\| +([\w.]+)$", slant(*arguments).stderr, re.MULTILINE))
    assert "click" in loaded
    assert loaded & (SLOW | also_unloaded) == set()
