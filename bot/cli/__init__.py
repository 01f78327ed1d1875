"""The `ginbot` command."""

import io
import sys

import typer

from bot.cli import arena, hosting, replay, review, verify

# Typer's own tracebacks can print local variables, and those may hold the token.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def ginbot() -> None:
    """Gin Rummy for Discord."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no ♠


for command in (
    *(hosting.run, hosting.demo, hosting.check, hosting.backup, hosting.copy),
    *(replay.replay, review.review, verify.verify, arena.arena),
):
    app.command()(command)
