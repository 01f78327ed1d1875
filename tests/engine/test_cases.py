"""Records and hands whose outcomes come from an independent exhaustive-search referee."""

import csv
import json
from pathlib import Path

import pytest

import engine
from engine import record

CASES = Path(__file__).parents[1] / "cases"


def recorded_cases():
    for path in sorted(CASES.glob("*.jsonl")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            case = json.loads(line)
            yield pytest.param(case, id=f"{path.stem}-{case.get('name', number)}")


@pytest.mark.parametrize("case", list(recorded_cases()))
def test_a_record_replays_as_the_referee_expects(case):
    try:
        outcome = record.summarise(record.replay(case["record"]))
    except record.BadRecord as error:
        outcome = {"error": {"round": error.round, "move": error.move}}
    assert outcome == case["expected"]


def test_a_thousand_hands_count_as_the_referee_expects():
    rows = list(csv.DictReader((CASES / "deadwood.tsv").read_text().splitlines(), delimiter="\t"))
    counted = [engine.deadwood(engine.parse_cards(row["cards"])) for row in rows]
    assert len(rows) == 1000
    assert counted == [int(row["deadwood"]) for row in rows]
