"""The secret behind the seal of each channel's next match."""

import secrets

from engine.shuffle import SECRET_BYTES, seal_of
from storage.sql import Sql, Transaction


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


async def promised(sql: Sql, channel_id: int) -> bytes | None:
    secret = await sql.value("SELECT secret FROM next_secrets WHERE channel_id = ?", channel_id)
    return None if secret is None else bytes.fromhex(secret)


async def next_seal(sql: Transaction, channel_id: int) -> str:
    """Promise the channel's next match a secret, if none is promised yet, and return its seal."""
    secret = await promised(sql, channel_id)
    if secret is None:
        secret = new_secret()
        await sql.insert("next_secrets", {"channel_id": channel_id, "secret": secret.hex()})
    return seal_of(secret)


async def use(sql: Transaction, channel_id: int, secret: bytes) -> None:
    """Take the promised secret, so that nothing else can."""
    query = "DELETE FROM next_secrets WHERE channel_id = ? AND secret = ?"
    await sql.require(query, channel_id, secret.hex())
