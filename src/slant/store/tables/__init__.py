"""Every table of the store. Changing a schema here changes the format."""

from slant.store.table import Table
from slant.store.tables.benchmark import BENCHMARK_TABLES
from slant.store.tables.events import EVENT_TABLES
from slant.store.tables.headlines import HEADLINE_TABLES
from slant.store.tables.measures import MEASURES

TABLES: list[Table] = [*HEADLINE_TABLES, *EVENT_TABLES, *BENCHMARK_TABLES, MEASURES]
