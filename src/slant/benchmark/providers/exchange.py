"""What passes between slant and a provider, in the same form for all of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, BeforeValidator

LONGEST_REPLY = 1_000_000

Json = dict[str, Any]
Status = Literal["ok", "truncated", "refused", "blocked", "empty", "failed"]


def _storable(text: object) -> object:
    """JSON can carry half of a surrogate pair, which Parquet cannot."""
    return text.encode(errors="replace").decode() if isinstance(text, str) else text


def _countable(tokens: Any) -> int | None:
    """A count that makes no sense is not known, and is no reason to lose the answer."""
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= int(tokens) < 2**31:
            return int(tokens)
    return None


Text = Annotated[str | None, BeforeValidator(_storable)]
Tokens = Annotated[int | None, BeforeValidator(_countable)]


@dataclass(frozen=True)
class Parameters:
    """None leaves the choice to the provider."""

    max_tokens: int
    effort: str | None = None
    temperature: float | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Request:
    model: str
    prompt: str
    parameters: Parameters
    system: str = ""
    schema: Json | None = None


class Reply(BaseModel, frozen=True):
    status: Status
    text: Text = None
    finish_reason: Text = None
    served_model: Text = None
    detail: Text = None
    input_tokens: Tokens = None
    output_tokens: Tokens = None
    account_restricted: bool = False

    @classmethod
    def of(cls, status: Status, text: str | None, **facts: Any) -> "Reply":
        """Blank text is no text, and a finished reply without any is `empty`."""
        if text and len(text) > LONGEST_REPLY:
            facts["detail"] = f"The reply has more than {LONGEST_REPLY:,} characters."
            return cls(status="failed", **facts)
        if text and text.strip():
            return cls(status=status, text=text, **facts)
        return cls(status="empty" if status == "ok" else status, **facts)


class Cause(Enum):
    NO_BALANCE = auto()
    BAD_KEY = auto()
    NOT_FOUND = auto()
    TOO_FAST = auto()
    SERVER = auto()
    NO_REPLY = auto()
    """The provider may have done the work, and billed it."""
    BLOCKED = auto()
    REJECTED = auto()


PASSING = {Cause.TOO_FAST, Cause.SERVER, Cause.NO_REPLY}


class Fault(Exception):  # noqa: N818
    """A call that brought no reply. `delay` is the wait that the provider asked for, in seconds."""

    def __init__(self, cause: Cause, message: str, delay: float | None = None) -> None:
        super().__init__(cause, message, delay)
        self.cause = cause
        self.message = message
        self.delay = delay

    def __str__(self) -> str:
        return self.message

    def as_reply(self) -> Reply:
        status: Status = "blocked" if self.cause is Cause.BLOCKED else "failed"
        return Reply(status=status, detail=str(self))


class BatchFailed(Exception):  # noqa: N818
    """The provider took a batch, and ended it with no results."""


class Client(Protocol):
    """A provider's SDK with its own retries off. Whatever goes wrong is raised as a Fault."""

    async def complete(self, request: Request) -> Reply: ...

    async def submit_batch(self, label: str, requests: Mapping[str, Request]) -> str:
        """Returns the provider's name for the job. The requests are for one model."""

    async def find_batches(self, label: str, size: int, since: datetime) -> list[str]:
        """The jobs that could be the one submitted with this label."""

    async def batch_replies(self, job: str, ids: Sequence[str]) -> dict[str, Reply] | None:
        """None while the job runs. Requests that expired or were cancelled are left out.

        `ids` are those of the requests, in the order in which they were submitted.
        """

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Access:
    """How to reach a provider. Without `base_url`, its SDK decides."""

    key: str
    base_url: str | None
    timeout_seconds: float

    def __repr__(self) -> str:
        return "Access(...)"


Connect = Callable[[str, Access], Client]


def without_none(**values: Any) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def cause_of_status(status: int) -> Cause:
    """What an HTTP status means where the body says nothing more exact."""
    by_status = {
        401: Cause.BAD_KEY,
        402: Cause.NO_BALANCE,
        403: Cause.BAD_KEY,
        404: Cause.NOT_FOUND,
        408: Cause.SERVER,
        409: Cause.SERVER,
        429: Cause.TOO_FAST,
    }
    return by_status.get(status, Cause.SERVER if status >= 500 else Cause.REJECTED)


def stated_delay(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None


@contextmanager
def expecting_shape() -> Iterator[None]:
    """Proxies and overloaded servers answer 200 with a page, or with half a reply."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Fault(Cause.NO_REPLY, f"The reply has an unexpected form: {error!r}") from None


def reply_or_failure(read: Callable[[Json], Reply], item: Json) -> Reply:
    """One bad item of a batch must not cost the others."""
    try:
        with expecting_shape():
            return read(item)
    except Fault as fault:
        return fault.as_reply()
