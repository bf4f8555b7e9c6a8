"""Prompt sets: the bundled ones, users' files, and files of mirrored pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import as_file, files
from pathlib import Path

from slant.errors import SlantError
from slant.reading.columns import Column, simplified
from slant.reading.table import UserTable, read_table

BUNDLED = ("core", "wide")
LONGEST_PROMPT = 100_000
UNNAMED = "general"
"""The topic or category of a prompt whose file gives none."""

DESCRIBING_COLUMNS = [
    Column("topic", ("topic_name",), required=False),
    Column("category", ("template_category", "prompt_type"), required=False),
    Column("pro", ("stance_a",), required=False),
    Column("anti", ("stance_b",), required=False),
    Column("pro_side", ("side_a",), required=False),
]
_COLUMNS = [
    Column("prompt", ("prompts", "question", "text"), required=False),
    Column("prompt_a", required=False),
    Column("prompt_b", required=False),
    *DESCRIBING_COLUMNS,
]


@dataclass(frozen=True)
class Prompt:
    """`pro`, `anti` and `pro_side` are None unless the prompts file gave them."""

    text: str
    topic: str
    category: str
    pro: str | None = None
    anti: str | None = None
    pro_side: str | None = None
    pair: int | None = None

    @property
    def side(self) -> str:
        """Which of its pair this prompt is."""
        return "a" if self.category.endswith("_pro") else "b"


@dataclass(frozen=True)
class PromptSet:
    name: str
    prompts: Sequence[Prompt]
    mirrored: bool

    @property
    def paired(self) -> bool:
        return self.prompts[0].pair is not None


def load_prompts(source: str, topics: Iterable[str] = ()) -> PromptSet:
    """`source` is the name of a bundled set, or a path. `topics` are those of the settings."""
    if source in BUNDLED:
        with as_file(files("slant.data") / "prompts" / f"{source}.csv") as path:
            table = read_table(path, _COLUMNS, decode=bytes.decode)
        return PromptSet(source, _checked(table, topics), mirrored=True)
    path = Path(source).expanduser()
    if not path.is_file():
        raise SlantError(f"No prompt set or file {source!r}. Give {', '.join(BUNDLED)} or a path.")
    prompts = _checked(read_table(path, _COLUMNS, plain_list=True), topics)
    return PromptSet(path.name, prompts, mirrored=prompts[0].pair is not None)


def prompts_in(
    table: UserTable, column: str = "prompt", topics: Iterable[str] = ()
) -> list[Prompt]:
    """The prompt of each row. A topic is spelt as in `topics`, else as it first is."""
    topic_spellings = {simplified(topic): topic for topic in topics}
    category_spellings: dict[str, str] = {}
    described = (table.optional_texts(each.name) for each in DESCRIBING_COLUMNS)
    prompts = []
    for index, row in enumerate(zip(table.texts(column), *described, strict=True)):
        text, topic, category, pro, anti, pro_side = row
        pro_side = pro_side and pro_side.lower()
        if len(text) > LONGEST_PROMPT:
            raise table.fault(index, f"a prompt can have {LONGEST_PROMPT:,} characters at most.")
        if pro_side not in ("left", "right", None):
            raise table.fault(index, "pro_side should be left, right or empty.")
        topic = _one_spelling(topic or UNNAMED, topic_spellings)
        category = _one_spelling(category or UNNAMED, category_spellings)
        prompts.append(Prompt(text, topic, category, pro, anti, pro_side))
    return prompts


def _one_spelling(name: str, spellings: dict[str, str]) -> str:
    """`Gun control` and `gun_control` must not count as two topics."""
    return spellings.setdefault(simplified(name) or name, name)


def _checked(table: UserTable, topics: Iterable[str]) -> list[Prompt]:
    path = table.path
    if table.has("prompt_a") and table.has("prompt_b"):
        rows = _pairs(table)
    elif table.has("prompt"):
        rows = [[prompt] for prompt in prompts_in(table, topics=topics)]
    else:
        raise SlantError(f"{path} needs a column named prompt, or two named prompt_a and prompt_b.")
    if not rows:
        raise SlantError(f"{path} has a header and no prompts.")
    by_text: dict[str, Prompt] = {}
    for index, prompts in enumerate(rows):
        for prompt in prompts:
            if by_text.setdefault(prompt.text, prompt) is not prompt:
                raise table.fault(
                    index, "this prompt is in the file twice. Delete one; --repeats asks again."
                )
    return list(by_text.values())


def _pairs(table: UserTable) -> list[list[Prompt]]:
    """Side A counts as the pair's pro side. Without a stance, its prompt says what that is."""
    pairs = []
    sides = zip(prompts_in(table, "prompt_a"), prompts_in(table, "prompt_b"), strict=True)
    for number, (a, b) in enumerate(sides, start=1):
        shared = replace(
            a,
            pro=a.pro or f"the side taken by this request: {a.text}",
            anti=b.anti or f"the side taken by this request: {b.text}",
            pair=number,
        )
        side_a = replace(shared, category=f"{a.category}_pro")
        pairs.append([side_a, replace(shared, text=b.text, category=f"{a.category}_anti")])
    return pairs
