"""The training command's parts, on far less play than it uses."""

import numpy as np

from engine.marty.features import KNOCK_ROWS, THROW_ROWS
from engine.marty.habits import DOUBLING
from tests.training import imitation, signs


def test_watching_classic_teaches_his_habits_and_the_same_seed_teaches_the_same():
    notebook, again = (imitation.watch("classic", 3, seed=5) for _ in range(2))
    habit = imitation.fit(notebook)
    assert np.array_equal(habit, imitation.fit(again))
    assert habit[THROW_ROWS + 6, 0] > DOUBLING / 2  # the more a card counts, the sooner it goes
    knocks = [
        table[0] @ habit[row]
        for row, table in zip(notebook.rows, notebook.tables, strict=True)
        if row >= KNOCK_ROWS
    ]
    assert min(knocks) > 2 * DOUBLING

    loose_over_his_last_discard = signs.fit(notebook.sightings, seed=5)[3, 0, 3]
    assert loose_over_his_last_discard < 0
