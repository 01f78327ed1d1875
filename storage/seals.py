"""The secret behind the seal of each channel's next match."""

import secrets

from engine.shuffle import SECRET_BYTES, seal_of
from storage.sql import Conflict, Transaction


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


async def next_seal(sql: Transaction, channel_id: int) -> str:
    """Commit the channel's next match to a secret, if it is not already, and return the seal."""
    await sql.run(
        "INSERT INTO next_secrets (channel_id, secret) VALUES (?, ?) "
        "ON CONFLICT (channel_id) DO NOTHING",
        channel_id,
        new_secret().hex(),
    )
    secret = await _promised(sql, channel_id)
    if secret is None:
        raise Conflict("a match took the secret meanwhile")
    return seal_of(secret)


async def take_secret(sql: Transaction, channel_id: int) -> bytes:
    """The channel's next secret, which nothing else can then take."""
    secret = await _promised(sql, channel_id)
    if secret is None:
        return new_secret()
    query = "DELETE FROM next_secrets WHERE channel_id = ? AND secret = ?"
    if not await sql.run(query, channel_id, secret.hex()):
        raise Conflict("another match took the secret first")
    return secret


async def _promised(sql: Transaction, channel_id: int) -> bytes | None:
    secret = await sql.value("SELECT secret FROM next_secrets WHERE channel_id = ?", channel_id)
    return None if secret is None else bytes.fromhex(secret)
