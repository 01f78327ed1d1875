"""The package, installed outside the checkout as a user would install it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[1]
START_AND_PLAY = """
import asyncio, bot, simcord
assert "site-packages" in bot.__file__

async def main():
    async with simcord.run(bot.create_bot()) as env:
        hand = (await env.create_user("Ann").slash("play")).response
        print(hand.attachments[0].filename)

asyncio.run(main())

from engine.marty.rollout import play_out
assert play_out.stats.cache_hits, "a first start must leave compiling to a child process"
"""


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_it_runs_from_a_wheel_and_from_a_git_url(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.db*")
    shutil.copytree(ROOT, source, ignore=ignored)
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=t", "-c", "user.email=t@t.invalid", "commit", "-qm.", cwd=source)
    run(sys.executable, "-m", "venv", venv)
    python, ginbot = venv / "bin/python", venv / "bin/ginbot"
    pip = python, "-m", "pip", "--quiet", "--disable-pip-version-check"
    case = json.loads((ROOT / "tests/cases/traps.jsonl").read_text().splitlines()[0])
    Path("match.json").write_text(json.dumps(case["record"]))

    run(*pip, "install", f"git+{source.as_uri()}")  # no extras, and no pins
    assert json.loads(run(ginbot, "replay", "--json", "match.json")) == case["expected"]
    assert run(python, "-c", "import bot; print(type(bot.create_bot()).__name__)") == "GinBot\n"

    run(*pip, "uninstall", "--yes", "gin-rummy-bot")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", "wheels", source)
    [wheel] = Path("wheels").glob("*.whl")
    run(*pip, "install", wheel, "simcord==3.2.1")
    assert "sqlite:///ginbot.db" in run(ginbot, "check")
    assert run(python, "-c", START_AND_PLAY) == "table.png\n"
