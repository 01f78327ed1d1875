import copy
import json
from dataclasses import replace
from random import Random

import pytest

from engine import record
from engine.cards import write_cards
from engine.marty import classic
from engine.record import BadRecord
from engine.rules import HOUSE, LASTCHANCE, PRESETS
from engine.scoring import Ending, How
from tests.engine.setups import EIGHTEEN, SIX, drawn, idle_turns, opened
from tests.support import finished, seeded_dealer, stacked

DECK = write_cards(stacked(SIX, EIGHTEEN, "QH", "KS"))
MOVES = ["pass", "pass", "draw", "knock KS"]
ROUND = {"first": 0, "deck": DECK, "moves": MOVES}
RECORD = {"format": 1, "rules": "house", "target": 100, "rounds": [ROUND]}
SUMMARY = {
    "rounds": [{"end": "knock", "winner": 0, "points": 12, "deadwood": [6, 18]}],
    "points": [12, 0],
    "winner": None,
    "totals": None,
}


def read(data):
    return record.replay(record.decode(data))


def replayed(written):
    return read(json.dumps(written).encode())


def refusal(written):
    with pytest.raises(BadRecord) as caught:
        replayed(written)
    return caught.value


def with_round(**changes):
    return RECORD | {"rounds": [ROUND | changes]}


def reshuffled_record():
    match = seeded_dealer(0).advance(idle_turns(opened(rules=LASTCHANCE), 31))
    return record.write(idle_turns(match, 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_with_a_bom_crlf_or_utf_16(encoding):
    data = json.dumps(RECORD, indent=2).replace("\n", "\r\n").encode(encoding)
    assert record.summarise(read(data)) == SUMMARY


def test_cards_may_be_lower_case_and_tens_written_10():
    written = with_round(deck=DECK.replace("T", "10").lower(), moves=[*MOVES[:3], "Knock ks"])
    assert replayed(written) == replayed(RECORD)


def test_unknown_keys_are_ignored():
    written = with_round(note="x") | {"players": ["Ann"], "rule_values": {"jokers": 2}}
    assert replayed(written) == replayed(RECORD)


def test_first_and_target_are_taken_as_written():
    match = replayed(RECORD | {"target": 24, "rounds": [ROUND | {"first": 1}] * 2})
    assert (match.winner, match.score.totals) == (1, (0, 24 * 2 + 100 + 50))


def test_the_last_round_may_be_unfinished():
    match = replayed(RECORD | {"rounds": [ROUND, ROUND | {"moves": ["pass"]}]})
    assert (record.summarise(match), match.move_count) == (SUMMARY, 5)


def test_a_record_keeps_its_rule_values_when_the_preset_changes(monkeypatch):
    match = finished(classic.choose)
    written = record.write(match)
    monkeypatch.setitem(PRESETS, "house", replace(HOUSE, knock_limit=0, game_bonus=1, target=5))
    assert replayed(written) == match


@pytest.mark.parametrize(
    "ending", [Ending(How.RESIGNED, 0), Ending(How.TIMEOUT, 1), Ending(How.CANCELLED)]
)
def test_an_early_ending_is_kept(ending):
    match = drawn(SIX).stop(ending)
    assert replayed(record.write(match)) == match


def test_a_reshuffle_is_kept():
    written = reshuffled_record()
    assert len(written["rounds"][0]["reshuffles"]) == 1
    assert record.write(replayed(written)) == written


@pytest.mark.parametrize(
    ("changes", "move", "cause"),
    [
        ({"deck": DECK[3:]}, None, "the deck lacks 2S"),
        ({"deck": DECK + " 2S"}, None, "2S is listed twice"),
        ({"deck": "ZZ" + DECK[2:]}, None, "'ZZ' is not a card"),
        ({"deck": DECK.split()}, None, "deck must be text"),
        ({"first": 2}, None, '"first" must be 0 or 1'),
        ({"first": True}, None, '"first" must be 0 or 1'),
        ({"moves": "pass"}, None, '"moves" must be a list'),
        ({"reshuffles": "AS"}, None, '"reshuffles" must be a list'),
        ({"reshuffles": ["AS"]}, None, "never came due"),
        ({"moves": ["pass", "fold"]}, 2, "'fold' is not a move"),
        ({"moves": ["pass", 7]}, 2, "7 is not a move"),
        ({"moves": ["draw"]}, 1, "upcard is on offer"),
        ({"moves": [*MOVES[:3], "discard"]}, 4, "needs a card"),
        ({"moves": [*MOVES[:3], "knock 2S"]}, 4, "That leaves 23 deadwood"),
        ({"moves": [*MOVES, "draw"]}, 5, "round is over"),
    ],
)
def test_a_broken_round_is_refused_with_its_place_and_cause(changes, move, cause):
    error = refusal(RECORD | {"rounds": [ROUND, ROUND | changes]})
    assert (error.round, error.move) == (2, move)
    assert cause in error.message
    assert str(error).startswith(f"round 2, move {move}: " if move else "round 2: ")


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"format": 2}, (None, None), "unknown format 2"),
        ({"format": True}, (None, None), "unknown format true"),
        ({"rules": "canasta"}, (None, None), 'unknown rule set "canasta"'),
        ({"rules": ["house"]}, (None, None), "unknown rule set"),
        ({"target": 0}, (None, None), '"target" must be'),
        ({"target": "100"}, (None, None), '"target" must be'),
        ({"rule_values": []}, (None, None), "must be an object"),
        ({"rule_values": {"layoffs": 1}}, (None, None), "layoffs must be true or false"),
        ({"rule_values": {"gin_bonus": -1}}, (None, None), "gin_bonus must be a whole number"),
        ({"rounds": None}, (None, None), '"rounds" must be a list'),
        ({"ended": {"how": "bored", "seat": 0}}, (None, None), 'needs a "how"'),
        ({"ended": {"how": "resigned"}}, (None, None), 'needs a "seat"'),
        ({"target": 12, "ended": {"how": "cancelled"}}, (None, None), "stopped short"),
        ({"rounds": ["pass"]}, (1, None), "must be an object"),
        ({"rounds": [ROUND | {"moves": []}, ROUND]}, (1, None), "unfinished"),
        ({"target": 12, "rounds": [ROUND, ROUND]}, (2, None), "match ended before"),
        (with_round(moves=[*MOVES, "draw"]) | {"target": 12}, (1, 5), "match is over"),
    ],
)
def test_a_broken_match_is_refused_with_its_place_and_cause(changes, place, cause):
    error = refusal(RECORD | changes)
    assert (error.round, error.move) == place
    assert cause in error.message


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda stock: [], "has no new one"),
        (lambda stock: [stock[3:]], "the reshuffle lacks"),
        (lambda stock: [stock + " 2S"], "should not hold 2S"),
        (lambda stock: [None], "reshuffle must be text"),
    ],
)
def test_a_reshuffle_of_the_wrong_cards_is_refused_at_the_move_that_needs_it(spoil, cause):
    written = reshuffled_record()
    (played,) = written["rounds"]
    played["reshuffles"] = spoil(played["reshuffles"][0])
    error = refusal(written)
    assert (error.round, error.move) == (1, 62)
    assert cause in error.message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "not JSON", id="empty"),
        pytest.param(b'{"format": 1', "not JSON", id="cut short"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not JSON", id="a picture"),
        pytest.param(b"9" * 5000, "not JSON", id="an endless number"),
        pytest.param(b"[]", "one JSON object", id="a list"),
        pytest.param(b"{}" + b" " * 999_999, "over 1 MB", id="too large"),
        pytest.param(b'{"a":' * 21 + b"1" + b"}" * 21, "too deep", id="just too deep"),
        pytest.param(b"[" * 200_000, "too deep", id="deeper than the stack"),
    ],
)
def test_a_file_that_is_no_record_is_refused(data, cause):
    with pytest.raises(BadRecord, match=cause):
        record.decode(data)


def test_a_file_at_the_limits_is_read():
    assert record.decode(b"{}" + b" " * 999_998) == {}
    assert "a" in record.decode(b'{"a":' * 20 + b"1" + b"}" * 20)


ODD_VALUES = [
    *(None, True, False, 0, 1, 2, -1, 10_000, 10**40, 1.0, float("nan"), [], {}, [[]], [None]),
    *("", " ", "\ud800", "\0", "AS", "take", "pass", "biggin", "knock AS", "lastchance"),
    *({"how": []}, {"how": "timeout", "seat": 1}),
]


def mutate(node, generator):
    """Replace, drop or repeat one value, somewhere inside."""
    key = generator.choice(list(node) if isinstance(node, dict) else range(len(node)))
    roll = generator.random()
    if node[key] and isinstance(node[key], dict | list) and generator.random() < 0.9:
        mutate(node[key], generator)
    elif roll < 0.2:
        del node[key]
    elif roll < 0.4 and isinstance(node, list):
        node.insert(key, copy.deepcopy(node[key]))
    elif roll < 0.8 and isinstance(node[key], bool):
        node[key] = not node[key]
    else:
        node[key] = copy.deepcopy(generator.choice(ODD_VALUES))


def mutated(original, generator):
    written = copy.deepcopy(original) | {"ended": None}
    for _ in range(generator.randint(1, 3)):
        part = generator.choice([written, written.get("rounds"), written.get("rule_values")])
        mutate(part if part and isinstance(part, dict | list) else written, generator)
    data = bytearray(json.dumps(written).encode())
    if generator.random() < 0.15:
        data[generator.randrange(len(data))] = generator.randrange(256)
    return bytes(data)


def test_a_mutated_record_replays_or_raises_bad_record_and_nothing_else():
    short = [replace(rules, target=30) for rules in PRESETS.values()]
    originals = [record.write(finished(classic.choose, rules)) for rules in short]
    originals.append(reshuffled_record())
    generator, accepted, messages = Random(0), 0, set()
    for _ in range(2000):
        try:
            match = read(mutated(generator.choice(originals), generator))
        except BadRecord as error:
            messages.add(str(error).encode())  # it must be printable
        else:
            assert replayed(record.write(match)) == match
            accepted += 1
    assert accepted > 50
    assert len(messages) > 200
