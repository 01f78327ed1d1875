import json
import re
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import engine
from bot.cli.arena import arena
from engine import record

pytestmark = pytest.mark.slow

DOCS = Path(engine.__file__).parents[1] / "docs" / "arena.md"
FAULTY = """
import os
print("loading")
number = 3
def raises(view, generator): raise ValueError("two\\nlines")
def dies(view, generator): os._exit(1)
"""


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("faulty.py").write_text(FAULTY)
    Path("taken").write_text("a file, not a folder")
    yield
    sys.modules.pop("faulty", None)


def run(arguments):
    app = typer.Typer()
    app.command()(arena)
    return CliRunner().invoke(app, arguments.split())


def test_json_and_records_tell_the_same_story():
    result = run("classic easy --rules oklahoma --matches 10 --seed 3 --records out/new --json")
    summary = json.loads(result.stdout)
    files = sorted(Path("out/new").iterdir())
    matches = [record.replay(json.loads(path.read_text())) for path in files]
    assert summary["matches"] == len(matches) == 10
    assert summary["wins"] == [sum(match.winner == seat for match in matches) for seat in (0, 1)]
    assert [match.rounds[0].board.first for match in matches] == [0, 1] * 5
    assert {match.rules.name for match in matches} == {"oklahoma"}
    assert summary["interval"][0] < summary["wins"][0] / 10 <= summary["interval"][1]
    assert len(summary["ms_per_turn"]) == 2


def test_the_documented_player_runs_from_the_current_folder():
    (example,) = re.findall(r"```python\n(# mine\.py.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    Path("mine.py").write_text(example)
    imported = re.search(r"from engine import (.*)", example)[1].split(", ")
    assert set(imported) <= set(engine.__all__)
    result = run("mine:choose classic --matches 2")
    assert re.match(r"mine:choose won \d and classic won \d of 2 matches", result.stdout)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("grandmaster classic", "Unknown player 'grandmaster'; choose from easy, classic"),
        ("classic faulty:", "Unknown player 'faulty:'"),
        ("nowhere:choose classic", "No module named 'nowhere'"),
        ("faulty:missing classic", "has no attribute 'missing'"),
        ("faulty:number classic", "faulty:number is not a function"),
        ("faulty:raises classic", "round 1, move 1: faulty:raises raised ValueError: two lines"),
        ("faulty:dies classic", "A worker process died"),
        ("easy classic --matches 3", "must be even and at least 2"),
        ("easy classic --matches 0", "must be even and at least 2"),
        ("easy classic --rules poker", "Unknown rule set 'poker'; choose from house"),
        ("easy classic --records taken/out", "Cannot write records in taken"),
    ],
)
def test_bad_input_gets_one_line(arguments, told):
    result = run(arguments)
    (line,) = [line for line in result.stderr.splitlines() if line != "loading"]
    assert (result.exit_code, result.stdout) == (1, "")
    assert told in line
