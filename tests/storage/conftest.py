"""Every storage test runs on SQLite, and under the `postgres` mark on PostgreSQL too."""

import pytest

from storage.connection import opened


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/new folder/gin #1?.db"


@pytest.fixture
async def database(url):
    async with opened(url) as database:
        yield database
