"""How every command stops with an error."""

from typing import NoReturn

import typer


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
