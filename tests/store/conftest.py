import pytest

from slant.store.tables import TABLES
from tests.support.notes import NOTES


@pytest.fixture(autouse=True)
def notes_table():
    TABLES.append(NOTES)
    yield
    TABLES.remove(NOTES)
