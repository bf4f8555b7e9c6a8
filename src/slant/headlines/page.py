"""A homepage, feed or sitemap as it arrived, and the compressed copies kept in the home."""

import gzip
import hashlib
import io
import zlib
from dataclasses import dataclass
from pathlib import Path

from w3lib.encoding import html_to_unicode

from slant.atomic import writing
from slant.headlines.failures import PageError
from slant.home import Home

MAX_PAGE_BYTES = 20_000_000
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True)
class Page:
    content: bytes
    url: str
    """What the page's relative links start from."""
    content_type: str | None = None

    @property
    def text(self) -> str:
        return html_to_unicode(self.content_type, self.content)[1]

    @property
    def kept_as(self) -> str:
        """The copy's path within the home. It follows from the content, which is kept once."""
        digest = hashlib.sha256(self.content).hexdigest()[:32]
        return f"pages/{digest[:2]}/{digest}.gz"


def keep(home: Home, page: Page) -> None:
    with writing(home.path / page.kept_as) as partial:
        partial.write_bytes(gzip.compress(page.content, compresslevel=6))


def read_saved(path: Path) -> bytes:
    """The content of a page that a user saved or that slant kept."""
    with path.open("rb") as file:
        return unpacked(file.read(MAX_PAGE_BYTES + 1))


def unpacked(content: bytes) -> bytes:
    """Kept pages are gzip files, and so are some sitemaps."""
    check_size(len(content))
    if not content.startswith(_GZIP_MAGIC):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_PAGE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PageError(f"The page is a damaged gzip file ({error}).") from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise PageError(
            f"The page is larger than the limit of {MAX_PAGE_BYTES // 1_000_000} MB. "
            "Check that it is a homepage, feed or news sitemap."
        )
