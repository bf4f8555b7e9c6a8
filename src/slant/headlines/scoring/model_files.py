"""Where a model's published files come from, and where the files derived from them are kept."""

import hashlib
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from slant.atomic import writing
from slant.errors import SlantError

log = logging.getLogger(__name__)

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_HUB_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class ModelSource:
    """A repository on the Hugging Face hub, or a folder that holds the same files."""

    location: str | Path

    @classmethod
    def named(cls, name: str, home: Path) -> Self:
        folder = home / Path(name).expanduser()
        if folder.is_dir():
            return cls(folder)
        if _HUB_NAME.fullmatch(name):
            return cls(name)
        raise SlantError(
            f"There is no model folder {folder}. In slant.toml, name a folder that exists, or a "
            "model on the Hugging Face hub as owner/name."
        )

    def file(self, name: str) -> Path:
        if isinstance(self.location, str):
            return _hub_file(self.location, name)
        for path in (self.location / name, self.location / Path(name).name):
            if path.is_file():
                return path
        raise SlantError(f"{self.location} has no {name}. Copy it from the model's repository.")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def derived_file(name: str, derive: Callable[[], bytes]) -> Path:
    """A file in the user's cache, made on first use. `name` must change when its content would.

    Two processes may both derive it. They write the same bytes, and each rename is atomic.
    """
    path = user_cache_path("slant") / "models" / name
    if not path.exists():
        content = derive()
        with writing(path) as partial:
            partial.write_bytes(content)
    return path


def _hub_file(repository: str, name: str) -> Path:
    import httpx2
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(repository, name), str):
        return Path(cached)
    try:
        # The download would retry for minutes with no network. This one request fails at once.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, name), timeout=_HUB_TIMEOUT_SECONDS)
        log.info("Downloading %s of %s. This happens once.", name, repository)
        return Path(hub.hf_hub_download(repository, name))
    except (httpx2.HTTPError, hub.errors.EntryNotFoundError, ConnectionError, ValueError) as error:
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        raise SlantError(
            f"Could not download {name} of {repository} from the Hugging Face hub ({cause}). "
            "Check the network and the name, or name a folder that holds the model under "
            "[scoring] in slant.toml."
        ) from error
