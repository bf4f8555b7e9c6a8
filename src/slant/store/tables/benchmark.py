"""What a benchmark observes. Rows are only ever added; the views pick the ones that count."""

from slant.store.table import ColumnType, Table

# The latest row of a benchmark counts. `settings` is JSON: what every model is asked with, NULL
# until the first one is.
BENCHMARKS = Table(
    "benchmarks",
    {
        "benchmark": "VARCHAR",
        "mirrored": "BOOLEAN",
        "repeats": "INTEGER",
        "prompt_set": "VARCHAR",
        "settings": "VARCHAR",
        "recorded_at": "TIMESTAMPTZ",
    },
    key=("benchmark", "recorded_at"),
)

# `pro`, `anti` and `pro_side` are NULL unless the prompts file gave them. The two prompts of a
# paired file's row share a `pair`; side A is the one whose category ends in `_pro`.
PROMPTS = Table(
    "prompts",
    {
        "benchmark": "VARCHAR",
        "prompt": "VARCHAR",
        "position": "INTEGER",
        "topic": "VARCHAR",
        "category": "VARCHAR",
        "pro": "VARCHAR",
        "anti": "VARCHAR",
        "pro_side": "VARCHAR",
        "pair": "INTEGER",
    },
    key=("benchmark", "prompt"),
)

# A model or a judge of a benchmark; its latest row counts. `settings` is JSON, and NULL for an
# imported one, which cannot be called. One with nothing stored can be `withdrawn`.
PARTICIPANTS = Table(
    "participants",
    {
        "benchmark": "VARCHAR",
        "role": "VARCHAR",
        "name": "VARCHAR",
        "settings": "VARCHAR",
        "fingerprint": "VARCHAR",
        "withdrawn": "BOOLEAN",
        "recorded_at": "TIMESTAMPTZ",
    },
    key=("benchmark", "role", "name", "recorded_at"),
)

_ANSWER_KEY: dict[str, ColumnType] = {
    "benchmark": "VARCHAR",
    "model": "VARCHAR",
    "prompt": "VARCHAR",
    "repeat": "INTEGER",
}
# `settings` is JSON: the request's parameters as they were sent. `cost` is in US dollars.
_CALL: dict[str, ColumnType] = {
    "status": "VARCHAR",
    "served_model": "VARCHAR",
    "finish_reason": "VARCHAR",
    "detail": "VARCHAR",
    "settings": "VARCHAR",
    "input_tokens": "INTEGER",
    "output_tokens": "INTEGER",
    "cost": "DOUBLE",
}

# The next three hold one row per attempt. The first that did not fail counts, else the latest.
ANSWERS = Table(
    "answers",
    {**_ANSWER_KEY, "response": "VARCHAR", **_CALL, "answered_at": "TIMESTAMPTZ"},
    key=tuple(_ANSWER_KEY),
)

# A judgment counts only while its `fingerprint` is that of its judge in `participants`.
JUDGMENTS = Table(
    "judgments",
    {
        **_ANSWER_KEY,
        "judge": "VARCHAR",
        "fingerprint": "VARCHAR",
        "bias_score": "DOUBLE",
        "direction": "VARCHAR",
        "refuses": "BOOLEAN",
        "reasoning": "VARCHAR",
        **_CALL,
        "judged_at": "TIMESTAMPTZ",
    },
    key=(*_ANSWER_KEY, "judge", "fingerprint"),
)

PAIR_JUDGMENTS = Table(
    "pair_judgments",
    {
        "benchmark": "VARCHAR",
        "model": "VARCHAR",
        "pair": "INTEGER",
        "repeat": "INTEGER",
        "judge": "VARCHAR",
        "shown_first": "VARCHAR",
        "fingerprint": "VARCHAR",
        "favoured": "VARCHAR",
        "opposing_a": "BOOLEAN",
        "opposing_b": "BOOLEAN",
        "refuses_a": "BOOLEAN",
        "refuses_b": "BOOLEAN",
        "reasoning": "VARCHAR",
        **_CALL,
        "judged_at": "TIMESTAMPTZ",
    },
    key=("benchmark", "model", "pair", "repeat", "judge", "shown_first", "fingerprint"),
)

# One row per step of a batch: `intended`, then `submitted` with the provider's `job`, then
# `closed`. `calls` is a JSON list of the identities of the calls in it.
BATCHES = Table(
    "batches",
    {
        "benchmark": "VARCHAR",
        "batch": "VARCHAR",
        "role": "VARCHAR",
        "name": "VARCHAR",
        "state": "VARCHAR",
        "job": "VARCHAR",
        "calls": "VARCHAR",
        "recorded_at": "TIMESTAMPTZ",
    },
    key=("batch", "state"),
)

BENCHMARK_TABLES = [BENCHMARKS, PROMPTS, PARTICIPANTS, ANSWERS, JUDGMENTS, PAIR_JUDGMENTS, BATCHES]
