"""Measure political slant in news headlines and in language models' answers."""

from slant.api import connect, measure, score
from slant.errors import SlantError

__all__ = ["SlantError", "connect", "measure", "score"]
