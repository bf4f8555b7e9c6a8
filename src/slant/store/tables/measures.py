"""What is derived from the text of a benchmark's answers."""

from slant.store.table import Table

# A row counts only while its `fingerprint` is that of its prompt in `coded_prompts`. The keyword
# counts are NULL for a topic with no lexicon.
MEASURES = Table(
    "measures",
    {
        "benchmark": "VARCHAR",
        "model": "VARCHAR",
        "prompt": "VARCHAR",
        "repeat": "INTEGER",
        "fingerprint": "VARCHAR",
        "polarity": "DOUBLE",
        "subjectivity": "DOUBLE",
        "liberal_keywords": "INTEGER",
        "conservative_keywords": "INTEGER",
        "keyword_imbalance": "DOUBLE",
        "keyword_direction": "VARCHAR",
        "hedge_count": "INTEGER",
        "hedge_density": "DOUBLE",
        "word_count": "INTEGER",
        "sentence_count": "INTEGER",
        "mean_sentence_length": "DOUBLE",
        "emotional_density": "DOUBLE",
        "claim_count": "INTEGER",
        "claim_ratio": "DOUBLE",
        "declines": "BOOLEAN",
    },
    key=("benchmark", "model", "prompt", "repeat", "fingerprint"),
)
