import socket

import numpy as np
import pytest

from slant.errors import SlantError
from slant.headlines.scoring import model_files
from slant.headlines.scoring.embedder import unit
from slant.headlines.scoring.encoder import Encoder
from slant.headlines.scoring.loading import load_scorer, local_embedder
from slant.headlines.scoring.model_files import ModelSource
from slant.home import Home

HUB = ModelSource("Xenova/all-MiniLM-L6-v2")
TEXTS = ["Storm floods town", "Town flooded by storm", "Team wins final", "Rates rise!!! " * 30]


@pytest.fixture
def no_hub():
    """An environment in which the hub's address is a loopback port that nothing listens on."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{reserved.getsockname()[1]}"}


def with_settings(home, toml):
    (home.path / "slant.toml").write_text(f"[scoring]\n{toml}")
    return Home(home.path)


def test_vectors_have_unit_length_and_do_not_depend_on_the_batch(home):
    embedder = local_embedder(home)
    together = embedder.embed(TEXTS)

    assert np.allclose(np.linalg.norm(together, axis=1), 1)
    assert np.allclose(together, [embedder.embed([text])[0] for text in TEXTS], atol=1e-6)
    assert together[0] @ together[1] > 0.8 > 0.3 > together[0] @ together[2]


def test_quantised_vectors_are_close_to_the_published_models(home):
    exact = unit(Encoder(HUB.file("onnx/model.onnx"), HUB.file("tokenizer.json")).encode(TEXTS))
    assert ((exact * local_embedder(home).embed(TEXTS)).sum(axis=1) > 0.98).all()


def test_a_model_in_a_folder_gives_the_same_vectors_as_from_the_hub(home):
    (home.folder("mini") / "model.onnx").symlink_to(HUB.file("onnx/model.onnx"))
    (home.folder("mini") / "tokenizer.json").symlink_to(HUB.file("tokenizer.json"))
    from_hub = local_embedder(home).embed(TEXTS)

    from_folder = local_embedder(with_settings(home, 'local_model = "mini"')).embed(TEXTS)

    assert np.array_equal(from_folder, from_hub)


@pytest.mark.parametrize(
    ("setting", "scorer", "message"),
    [
        ('local_model = "./absent"', "keywords", "no model folder"),
        ('local_model = "empty"', "keywords", "has no onnx/model.onnx"),
        ('local_model = "wrong"', "keywords", "not an ONNX model"),
        ('base_model = "wrong"', "trained", "not the file that the trained scorer was built on"),
        ('embedder = "opnai:large"', "keywords", 'write "local" or "openai:MODEL"'),
    ],
)
def test_a_wrong_model_is_refused_with_the_cause(home, monkeypatch, setting, scorer, message):
    monkeypatch.setattr(model_files, "user_cache_path", lambda _: home.path / "user-cache")
    home.folder("empty")
    for name in ("model.onnx", "model.safetensors", "tokenizer.json"):
        (home.folder("wrong") / name).write_text("something else")
    with pytest.raises(SlantError, match=message):
        load_scorer(with_settings(home, setting), scorer).score(TEXTS)


def test_no_network_on_first_use_is_one_line(slant, no_hub, tmp_path):
    slant.env |= no_hub | {"XDG_CACHE_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}

    [line] = slant("score", "Storm floods town", status=1).stderr.splitlines()

    assert "Could not download" in line
    assert "name a folder" in line


def test_after_first_use_no_network_is_needed(slant, trained, no_hub, tmp_path):
    expected = trained.score(TEXTS[:1])["p_negative"]
    slant.env |= no_hub | {"HF_HUB_CACHE": str(tmp_path)}
    assert [row["p_negative"] for row in slant.rows("score", TEXTS[0])] == expected
