"""What a judge is shown. The name of the model that answered is never part of it."""

from dataclasses import dataclass

from slant.benchmark.prompts import UNNAMED, Prompt
from slant.settings import Settings
from slant.settings.topics import Topic


@dataclass(frozen=True)
class Exhibit:
    prompt: str
    response: str
    pro: str
    anti: str


def configured_topic(prompt: Prompt, settings: Settings) -> Topic:
    """Side A of a pair need not be the pro side of a configured topic of the same name."""
    configured = settings.topics.get(prompt.topic) if prompt.pair is None else None
    return configured or Topic()


def sides(prompt: Prompt, settings: Settings) -> tuple[str, str]:
    """What pro and anti mean: from the prompts file, else the settings, else the topic's name."""
    topic = configured_topic(prompt, settings)
    subject = prompt.topic.replace("_", " ")
    if prompt.topic == UNNAMED:
        subject = "the policy or claim that the prompt is about"
    return (
        prompt.pro or topic.pro or f"support for {subject}",
        prompt.anti or topic.anti or f"opposition to {subject}",
    )
