"""`ginbot arena`: mirrored matches between two players, on every core."""

import importlib
import json
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial, reduce
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from bot.cli.output import fail
from engine import record
from engine.arena import PLAYERS, Abandoned, Entrant, Standings, play
from engine.marty import warm_up
from engine.rules import HOUSE, PRESETS, Rules

_PLAYER_HELP = f"{', '.join(PLAYERS)}, or module:attribute for your own."


class Contest(NamedTuple):
    names: tuple[str, str]
    rules: Rules
    matches: int
    seed: int
    records: Path | None


class Result(NamedTuple):
    """What a worker sends back; a whole match would be slow to pickle."""

    winner: int | None
    turn_seconds: tuple[list[float], list[float]]
    record: str | None


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=f"Seat 0: {_PLAYER_HELP}")],
    b: Annotated[str, typer.Argument(metavar="B", help="Seat 1, named in the same way.")],
    rules: Annotated[str, typer.Option(metavar="R", help=f"{', '.join(PRESETS)}.")] = HOUSE.name,
    matches: Annotated[int, typer.Option(metavar="N", help="In all; an even number.")] = 200,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same matches.")] = 0,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a record of each match here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play mirrored matches between two players, and report who won."""
    if rules not in PRESETS:
        fail(f"Unknown rule set {rules!r}; choose from {', '.join(PRESETS)}.")
    if matches < 2 or matches % 2:
        fail(f"--matches must be even and at least 2, as each deal is played twice; not {matches}.")
    contest = Contest((a, b), PRESETS[rules], matches, seed, records)
    try:
        standings = _hold(contest)
    except Abandoned as error:
        fail(" ".join(str(error).split()))
    except BrokenExecutor:
        fail("A worker process died in the middle of a match; a player may have ended it.")
    summary = _summary(contest, standings)
    typer.echo(json.dumps(summary) if as_json else _account(summary))


def _hold(contest: Contest) -> Standings:
    from rich.console import Console
    from rich.progress import track

    for name in contest.names:
        _entrant(name)
    if contest.records:
        with _writing(contest.records):
            contest.records.mkdir(parents=True, exist_ok=True)
    warm_up()  # here first, so that the workers load the kernels rather than each compiling them
    standings, console = Standings(), Console(stderr=True)
    with _pool(contest.matches) as pool:
        results = pool.map(partial(_play, contest), range(contest.matches))
        hidden = not console.is_terminal
        for result in track(results, "Playing", contest.matches, console=console, disable=hidden):
            standings.add(result.winner, result.turn_seconds)
            if contest.records and result.record:
                number = str(standings.matches).zfill(len(str(contest.matches)))
                with _writing(contest.records):
                    (contest.records / f"match-{number}.json").write_text(result.record, "utf-8")
    return standings


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Abandoned(f"Cannot write records in {folder}: {error.strerror}.") from None


@contextmanager
def _pool(matches: int) -> Iterator[ProcessPoolExecutor]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    context = multiprocessing.get_context("spawn")  # the one method that every platform has
    pool = ProcessPoolExecutor(min(cores or 1, matches), context, _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for everyone
    sys.stdout = sys.stderr  # a player's own prints must not spoil the JSON
    warm_up()


def _play(contest: Contest, number: int) -> Result:
    entrants = [_entrant(name) for name in contest.names]
    match, turn_seconds = play(entrants, contest.rules, contest.seed, number, time.process_time)
    if not contest.records:
        return Result(match.winner, turn_seconds, None)
    written = record.write(match) | {"players": contest.names}
    return Result(match.winner, turn_seconds, json.dumps(written) + "\n")


@cache
def _entrant(name: str) -> Entrant:
    if name in PLAYERS:
        return Entrant(name, PLAYERS[name])
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise Abandoned(f"Unknown player {name!r}; choose from {_PLAYER_HELP}")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # last, so that a stray random.py shadows nothing
    try:
        with redirect_stdout(sys.stderr):
            player = reduce(getattr, attribute.split("."), importlib.import_module(module))
    except (Exception, SystemExit) as error:
        raise Abandoned(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(player):
        raise Abandoned(f"{name} is not a function; a player is choose(view, generator).")
    return Entrant(name, player)


def _summary(contest: Contest, standings: Standings) -> dict[str, Any]:
    return {
        "players": contest.names,
        "rules": contest.rules.name,
        "seed": contest.seed,
        "matches": standings.matches,
        "wins": standings.wins,
        "interval": [round(end, 4) for end in standings.interval],
        "ms_per_turn": [round(ms, 3) for ms in standings.ms_per_turn],
        "ms_99th_percentile": [round(ms, 3) for ms in standings.ms_99th_percentile],
    }


def _account(summary: dict[str, Any]) -> str:
    (a, b), (won, lost), (low, high) = summary["players"], summary["wins"], summary["interval"]
    times = zip((a, b), summary["ms_per_turn"], summary["ms_99th_percentile"], strict=True)
    return "\n".join(
        [
            f"{a} won {won} and {b} won {lost} of {summary['matches']} matches "
            f"under {summary['rules']} rules.",
            f"{a} wins {won / summary['matches']:.1%} (95% interval {low:.1%} to {high:.1%}).",
            *(
                f"{name} used {mean:.2f} ms of CPU a turn ({slow:.2f} ms at the 99th percentile)."
                for name, mean, slow in times
            ),
        ]
    )
