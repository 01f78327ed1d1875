"""Learn Marty's habits from nothing: `python -m tests.training`. It rewrites his three tables.

The result changes his moves, so raise `master`'s version with it.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from engine.marty import habits
from engine.marty.features import BREAK_ROW, WIDTH
from engine.marty.habits import HABITS, STYLE_COUNT, STYLES
from engine.marty.manners import MANNERS
from engine.marty.signs import SIGNS
from tests.training import imitation, manners, practice, signs
from tests.training.practice import MASTER

MATCHES, OWN_MATCHES = 300, 200
PASSES, ROUNDS = 4, 20_000


def _fit(index, matches, seed):
    notebook = imitation.watch(STYLES[index], matches, seed)
    HABITS[index], SIGNS[index] = imitation.fit(notebook), signs.fit(notebook.sightings, seed)
    return notebook.sightings


def learn(seed):
    """Fill the tables in place, where `master` reads them. Yields after each step."""
    MANNERS[:], sightings = 0, []
    for index, style in enumerate(STYLES[:MASTER]):
        sightings.append(_fit(index, MATCHES, seed))
        yield f"fitted {style}"
    for table in (HABITS, SIGNS):
        table[MASTER] = table[STYLES.index("sharp")]
    HABITS[STYLE_COUNT:] = HABITS[MASTER] // 2  # less sure of himself, so that he tries more
    trainer = practice.Trainer(HABITS, seed)
    for _ in range(2):
        trainer.improve(PASSES, ROUNDS)
        # Until he can be watched, his style is his own habit, played with fewer slips.
        HABITS[MASTER, :BREAK_ROW] = 2 * HABITS[STYLE_COUNT + MASTER, :BREAK_ROW]
        yield "practised"
    sightings.append(_fit(MASTER, OWN_MATCHES, seed))
    MANNERS[:] = manners.fit(sightings)
    yield "fitted master"
    trainer.improve(PASSES, ROUNDS)
    yield "practised"


def save(seed):
    """A line for each row of a habit, and in the others for each style and period."""
    folder, heading = Path(habits.__file__).parent, f"python -m tests.training --seed {seed}"
    np.savetxt(folder / "habits.txt", HABITS.reshape(-1, WIDTH), "%d", header=heading)
    np.savetxt(folder / "signs.txt", SIGNS.reshape(-1, SIGNS[0, 0].size), "%d", header=heading)
    np.savetxt(folder / "manners.txt", MANNERS.reshape(-1, MANNERS.shape[-1]), "%d", header=heading)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    for step in learn(seed):
        print(f"{time.process_time():5.0f} s  {step}", flush=True)
    save(seed)


if __name__ == "__main__":
    main()
