"""Fits the heads that read a user's reaction to an agent, and measures them.

    python -m training.reactions

Run it again whenever the encoder or the conversations change. It takes under a minute.
"""

from itertools import combinations
from pathlib import Path

import numpy as np

from journal_bot.agents import reactions, topics
from journal_bot.encoder import download
from journal_bot.store.agents import FAILED_FROM
from journal_bot.store.spool import Exchange
from journal_bot.words import language_of

FOLDER = Path(__file__).parent / "conversations"
PENALTIES = (0.01, 0.03, 0.1, 0.3)
FOLDS = 5
# Evens out the directions in which requests differ most, which are more style than subject.
EVENING = 10


def lines(*names):
    text = "".join((FOLDER / f"{name}.txt").read_text(encoding="utf-8") for name in names)
    return [line.split(" | ") for line in text.splitlines() if not line.startswith("#")]


def logistic(features, labels, penalty):
    """Weights, then the bias, by Newton's method."""
    x = np.column_stack([features, np.ones(len(labels))])
    weights = np.zeros(x.shape[1])
    for _ in range(7):
        p = 1 / (1 + np.exp(-x @ weights))
        curve = (x.T * (p * (1 - p))) @ x + penalty * np.eye(len(weights))
        weights -= np.linalg.solve(curve, x.T @ (p - labels) + penalty * weights)
    return weights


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
        (at * 4 * FOLDS // len(file) % FOLDS, conversation)
        for file in (lines("en"), lines("zh"))
        for at, conversation in enumerate(file)
    ]
    marked = sorted({text for _, conversation in numbered for text in conversation})
    encoded = reactions.encode([text[2:] for text in marked])
    plain, asked = encoded[:, 0], encoded[[text[0] == "?" for text in marked], 1]
    mean, spread = (np.array([of(plain, axis=0), of(asked, axis=0)]) for of in (np.mean, np.std))
    sizes, directions = np.linalg.eigh(np.cov(((asked - mean[1]) / spread[1]).T))
    stored = {
        "mean": mean,
        "spread": spread,
        "examples": topics.in_bytes((plain - mean[0]) / spread[0]),
        "subjects": (directions / np.sqrt(sizes + EVENING))[:, -topics.WIDTH :].astype(np.float16),
    }
    heads = stored | {"examples": topics.unit(stored["examples"].astype(np.float32))}
    said = dict(zip(marked, reactions.as_messages(heads, encoded), strict=True))
    # Kernel regression, as a linear one on the kernel's larger components.
    sizes, directions = np.linalg.eigh([message.tone for message in said.values()])
    basis = (directions / np.sqrt(np.abs(sizes)))[:, -600:]

    rows = {"request": [], "unhappy": []}
    for fold, conversation in numbered:
        for turn, text in enumerate(conversation):
            tone = said[text].tone @ basis
            earlier = [said[each] for each in conversation[:turn] if each[0] == "?"]
            again = reactions.asked_again(said[text], earlier)
            # An opening request also stands for a change of subject, which is no complaint.
            rows["unhappy"].append((fold, np.concatenate([tone, again]), text[0] == "!"))
            if text[0] != "!":
                rows["request"].append((fold, tone, text[0] == "?"))
    for name, examples in rows.items():
        on_tone, rest = np.split(fit_head(name, examples), [basis.shape[1]])
        stored[name] = np.concatenate([basis @ on_tone, rest])
    np.savez_compressed(reactions.HEADS, **stored)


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
