"""Refits data/reader/ and data/search/, and scores the reader on writers that it has not seen."""

import argparse
import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from journal_bot import encoder
from journal_bot.encoder import download
from journal_bot.encoder.model import Encoder
from journal_bot.reading import network
from journal_bot.reading.heads import interpret
from journal_bot.reading.reading import Reading
from journal_bot.settings import cache_dir
from training import score, teacher
from training.examples import read_examples, rows, training_examples
from training.fit_search import fit_search
from training.states import States
from training.stories import told_by_writer
from training.variants import variants

STEPS = ("reader", "heads", "score", "search")
HEAD_EPOCHS, TUNING_EPOCHS, TUNING_ROUNDS, TOPIC_EPOCHS = 2, 3, 2, 4
_FIRST_RATE, _LATER_RATE, _SETTLING_RATE = 2e-3, 1e-3, 4e-4  # of the heads


def fit_reader(folder: Path) -> None:
    from training.fit_reader import Training
    from training.topics import Topics
    from training.tuning import LaterLayers

    examples = training_examples()
    meanings = teacher.meanings(examples, folder)
    examples += list(variants(examples))
    layers = LaterLayers()
    states = States(folder / "untuned", Encoder(download.folder(), layers.tuning()))
    states.add(example.text for example in examples)
    training = Training(examples, states)
    training.run(HEAD_EPOCHS, _FIRST_RATE)
    for _ in range(TUNING_ROUNDS):
        training.run(TUNING_EPOCHS, _LATER_RATE, layers)
    training.run(TOPIC_EPOCHS, _LATER_RATE, layers, Topics(told_by_writer(), meanings, states))
    np.savez(encoder.TUNING, **layers.tuning())
    np.savez(network.WEIGHTS, **training.weights())


def settle_heads(folder: Path) -> None:
    """The heads alone, on the encoder as it is shipped."""
    import torch

    from training.fit_reader import Training

    examples, states = training_examples(), tuned_states(folder)
    examples += list(variants(examples))
    states.add(example.text for example in examples)
    training = Training(examples, states)
    with np.load(network.WEIGHTS) as saved:
        training.network.load_state_dict({name: torch.tensor(saved[name]) for name in saved})
    training.run(1, _SETTLING_RATE)
    np.savez(network.WEIGHTS, **training.weights())


def tuned_states(folder: Path) -> States:
    tuning = hashlib.sha256(encoder.TUNING.read_bytes()).hexdigest()[:8]
    return States(folder / f"tuned-{tuning}", encoder.load())


def check_reader(states: States) -> list[score.Check]:
    examples, heads = [each for each in read_examples() if each.held_out], network.Network.load()
    stories = [row for row in rows("reviews") if row["held_out"] and "verdict" in row]
    states.add(example.text for example in examples)

    @cache
    def read(text: str) -> Reading:
        tokens = states.tokens(text)
        return interpret(tokens, heads.score(tokens), score.TODAY)

    return [
        *(check for each in examples for check in score.check_text(each, read(each.text))),
        *(check for story in stories for check in score.check_story(story, read)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=STEPS, help="run one step")
    parser.add_argument("--misses", action="store_true", help="list what was read wrongly")
    parser.add_argument(
        "--states", type=Path, default=cache_dir() / "training", help="where to keep encoded texts"
    )
    options = parser.parse_args()
    steps = [options.only] if options.only else STEPS
    if not download.is_done():
        download.fetch(print)

    if "reader" in steps:
        fit_reader(options.states)
    if "heads" in steps:
        settle_heads(options.states)
    if "score" in steps:
        checks = check_reader(tuned_states(options.states))
        for name, holds, text, got in checks if options.misses else ():
            if not holds:
                print(f"{name}: {text!r} -> {got}")
        print(score.figures(checks))
    if "search" in steps:
        fit_search(tuned_states(options.states), options.states)


if __name__ == "__main__":
    main()
