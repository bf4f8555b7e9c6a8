"""Every table of the store. Changing a schema here changes the format."""

from slant.store.table import Table
from slant.store.tables.benchmark import BENCHMARK_TABLES

TABLES: list[Table] = [*BENCHMARK_TABLES]
