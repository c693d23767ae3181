"""Fits the heads that read a user's reaction to an agent, and measures them.

    python -m training.reactions

Run it again whenever the encoder or the conversations change. It takes under a minute.
"""

from itertools import combinations
from pathlib import Path

import numpy as np

from journal_bot.agents import reactions, topics
from journal_bot.encoder import download
from journal_bot.encoder.files import WIDTH
from journal_bot.store.agents import FAILED_FROM
from journal_bot.store.spool import Exchange
from journal_bot.words import language_of

FOLDER = Path(__file__).parent / "conversations"
PENALTIES = (10, 30, 100, 300, 1000)
FOLDS = 5
# The few features of asking again must not be shrunk like the many of tone.
AGAIN_SCALE = 30


def lines(*names):
    text = "".join((FOLDER / f"{name}.txt").read_text(encoding="utf-8") for name in names)
    return [line.split(" | ") for line in text.splitlines() if not line.startswith("#")]


def logistic(features, labels, penalty):
    """Weights, then the bias. Newton's method, in the space that the examples span."""
    basis = np.linalg.qr(features.T)[0]
    x = np.column_stack([features @ basis, np.ones(len(labels))])
    shrink, weights = np.diag([*[penalty] * basis.shape[1], 0.01]), np.zeros(x.shape[1])
    for _ in range(8):
        p = 1 / (1 + np.exp(-x @ weights))
        curve = (x.T * (p * (1 - p))) @ x + shrink
        weights -= np.linalg.solve(curve, x.T @ (p - labels) + shrink @ weights)
    return np.append(basis @ weights[:-1], weights[-1])


def fit_head(name, rows):
    """The penalty is chosen on folds that keep each conversation, and its translation, whole."""
    folds, features, labels = (np.array(column) for column in zip(*rows, strict=True))

    def held_out(penalty):
        odds = np.zeros(len(labels))
        for fold in range(FOLDS):
            weights = logistic(features[folds != fold], labels[folds != fold], penalty)
            odds[folds == fold] = features[folds == fold] @ weights[:-1] + weights[-1]
        loss = np.logaddexp(0, np.where(labels, -odds, odds)).mean()
        return loss, penalty, np.mean((odds > 0) == labels)

    _, penalty, right = min(map(held_out, PENALTIES))
    print(f"{name}: {len(labels)} messages, penalty {penalty}, {right:.0%} right across folds")
    return logistic(features, labels, penalty)


def fit():
    # The two files tell the same stories in the same order, so neighbours share a fold.
    numbered = [
        (at * FOLDS // len(file), conversation)
        for file in (lines("en"), lines("zh"))
        for at, conversation in enumerate(file)
    ]
    messages = sorted({message for _, conversation in numbered for message in conversation})
    vectors = dict(zip(messages, reactions.encode([each[2:] for each in messages]), strict=True))
    every = np.array(list(vectors.values()))
    asked = np.array([vector for message, vector in vectors.items() if message[0] == "?"])
    heads = {
        "mean": every.mean(axis=0),
        "spread": every.std(axis=0),
        "usual_request": asked[:, -WIDTH:].mean(axis=0),
    }
    unhappy, request = [], []
    for fold, conversation in numbered:
        for turn, message in enumerate(conversation):
            tone = reactions.tone(heads, vectors[message])
            earlier = [vectors[each] for each in conversation[:turn] if each[0] == "?"]
            again = reactions.asked_again(heads, vectors[message], earlier) * AGAIN_SCALE
            # An opening request also stands for a change of subject, which is no complaint.
            unhappy.append((fold, np.concatenate([tone, again]), message[0] == "!"))
            if message[0] != "!":
                request.append((fold, tone, message[0] == "?"))
    heads["request"], heads["unhappy"] = fit_head("request", request), fit_head("unhappy", unhappy)
    heads["unhappy"][-1 - len(again) : -1] *= AGAIN_SCALE
    np.savez(reactions.HEADS, **{name: array.astype(np.float32) for name, array in heads.items()})


def measure(conversations):
    """The area under the ROC curve, and precision and recall at the line that `learn` draws."""
    logs = [[Exchange(message[2:]) for message in each] for each in conversations]
    scores = np.array([each.score for each in reactions.Scorer().score(logs)])
    failed = np.array([any(message[0] == "!" for message in each) for each in conversations])
    area = (np.sign(scores[failed, None] - scores[~failed]).mean() + 1) / 2
    return area, failed[scores >= FAILED_FROM].mean(), (scores[failed] >= FAILED_FROM).mean()


def measure_grouping():
    asked = [(topic, text) for topic, line in enumerate(lines("topics")) for text in line]
    scored = reactions.Scorer().score([[Exchange(text)] for _, text in asked])
    vectors = topics.unpack([each.topic for each in scored])
    pairs = list(combinations(range(len(asked)), 2))
    same = np.array([asked[a][0] == asked[b][0] for a, b in pairs])
    likeness = np.array([vectors[a] @ vectors[b] for a, b in pairs])
    for line in (topics.ALIKE - 0.05, topics.ALIKE, topics.ALIKE + 0.05):
        alike = likeness >= line
        print(
            f"alike from {line:.2f}: {alike[same].mean():.0%} of pairs on one topic, "
            f"{alike[~same].mean():.1%} of the others"
        )


if __name__ == "__main__":
    if not download.is_done():
        download.fetch(print)
    fit()
    for language in ("en", "zh", None):
        chosen = [c for c in lines("measuring") if language in (None, language_of(" ".join(c)))]
        figures = "AUC {:.2f}, precision {:.2f}, recall {:.2f}".format(*measure(chosen))
        print(f"{language or 'both'}: {len(chosen)} conversations never trained on, {figures}")
    measure_grouping()
