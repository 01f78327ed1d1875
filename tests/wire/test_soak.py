"""A short soak, and proof that each of its checks can fail."""

import shutil
from random import Random
from types import SimpleNamespace

import pytest
import pytest_asyncio

from bot.logs import log_fault
from storage import transfer
from storage.connection import opened
from tests.benchmarks.audit import Witness, audit
from tests.benchmarks.soak import kill_and_finish, logged_errors, report
from tests.wire.hosting import ginbot
from tests.wire.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")

KILLS = 3
LAST_MOVE = "(match_id, sequence) = (SELECT id, move_count - 1 FROM matches WHERE id = 1)"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def soaked(tmp_path_factory):
    """The database that a few kills left, and what the players saw on the way."""
    path = tmp_path_factory.mktemp("soak") / "soaked.db"
    async with StandIn() as discord:
        witness = Witness(discord)
        async with ginbot(discord) as bot:
            await kill_and_finish(discord, bot, KILLS, Random(0), people=2)
            await transfer.back_up(bot.directory / "ginbot.db", path)
            assert not logged_errors(bot)
    return path, witness


async def audit_after(soaked, *tampering):
    path, witness = soaked
    async with opened(f"sqlite:///{shutil.copy(path, 'tampered.db')}") as database:
        async with database.transaction() as sql:
            for query in tampering:
                await sql.require(query)
        return await audit(database, witness)


async def test_a_few_kills_under_play_lose_nothing(soaked):
    faults = await audit_after(soaked)

    assert not any(faults)
    assert report({}, faults._asdict()) == 0


async def test_an_internal_error_in_the_log_fails_the_soak(caplog):
    log_fault("match 1", ZeroDivisionError())
    errors = logged_errors(SimpleNamespace(log=caplog.text))

    assert len(errors) == 1
    assert report({}, {"errors": errors}) == 1


async def test_each_check_notices_its_own_kind_of_damage(soaked):
    damage = [
        ("lost", f"DELETE FROM moves WHERE {LAST_MOVE}"),
        ("lost", "UPDATE matches SET cut = 'other cards' WHERE id = 1"),
        (
            "doubled",
            "INSERT INTO moves SELECT match_id, sequence + 1, round, move, 0 FROM moves "
            f"WHERE {LAST_MOVE}",
        ),
        ("doubled", "UPDATE moves SET move = 'take' WHERE sequence = 0 AND move = 'pass'"),
        ("unfinished", "UPDATE matches SET finished_at = NULL WHERE id = 1"),
        ("misrated", "UPDATE ratings SET rating = rating + 0.01"),
        ("misrated", "UPDATE ratings SET losses = losses + 1"),
        ("misrated", "DELETE FROM ratings"),
        ("misrated", "DELETE FROM results WHERE match_id = 1"),
    ]
    for check, query in damage:
        faults = (await audit_after(soaked, query))._asdict()
        assert faults[check], query
        assert report({}, faults) == 1
