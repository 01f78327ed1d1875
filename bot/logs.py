"""Logging that never holds a token or a hidden card."""

import logging
import traceback

log = logging.getLogger("bot")


def start_logging() -> None:
    # Nothing below INFO: discord.py and aiosqlite would write out whole messages and queries.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # It would log a person's id, and the text of an error that may quote an interaction's token.
    logging.getLogger("discord.app_commands.tree").disabled = True


def log_fault(subject: str, error: BaseException) -> None:
    """Log a fault's kind and where it happened. Its text is left out, since it may name cards."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s: internal error: %s\n%s", subject, type(error).__name__, where.rstrip())
