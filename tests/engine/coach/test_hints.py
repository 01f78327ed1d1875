from itertools import islice
from random import Random

import pytest

from engine.coach import hint
from engine.marty import classic, master
from engine.moves import BIG_GIN, Move
from engine.rules import PRESETS
from tests.engine.coach.claims import Reader
from tests.engine.setups import GIN, SIX, drawn
from tests.support import positions


@pytest.mark.parametrize("name", PRESETS)
def test_a_hint_is_masters_move_with_a_true_reason(name):
    for match in islice(positions(classic.choose, PRESETS[name], seed=3), 25):
        view = match.view(match.turn)
        given = hint(view, Random(1))
        assert given.move == master.choose(view, Random(1))
        assert "opponent" not in given.reason
        Reader(view, given.move).read(given.reason)


def test_gin_and_big_gin_are_named_with_their_bonus():
    gin, big_gin = (hint(drawn(GIN, stock=card).view(0), Random(0)) for card in ("KS", "6S"))
    assert (gin.move, big_gin.move) == (Move.parse("knock KS"), BIG_GIN)
    assert "Marty's deadwood plus 25" in gin.reason
    assert "Marty's deadwood plus 31" in big_gin.reason


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_mover_gets_a_hint(seat):
    with pytest.raises(ValueError, match="to move"):
        hint(drawn(SIX).view(seat), Random(0))
