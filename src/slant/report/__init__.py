"""One self-contained HTML file of what both pipelines found."""

from slant.report.scope import Scope
from slant.report.writing import write_report

__all__ = ["Scope", "write_report"]
