"""Reading a match record from disk."""

from pathlib import Path

from engine import record


def read_record(path: Path) -> record.Record:
    """Raises `BadRecord` for a file that cannot be read, as for one that is no record."""
    try:
        with path.open("rb") as file:
            data = file.read(record.LARGEST_FILE + 1)
    except OSError as error:
        raise record.BadRecord(f"the file cannot be read: {error.strerror}") from None
    return record.decode(data)
