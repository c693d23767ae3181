"""Fits which decision a result is about, and whether a message is a result at all."""

import random

import numpy as np

from journal_bot.reading.gist import axes
from journal_bot.recall import news
from journal_bot.recall.weights import Features, weigh, weights
from training.choices import Choice, fit_choices
from training.examples import plain, rows
from training.stories import StoredEmbedder, by_writer

_WITH_NO_DECISION = 0.15  # the share of news whose decision was never written down
# How much each kind counts: by how often it is sent, and by what is lost when it is missed.
_STAKES = {"decision": 6.0, "result": 1.0, "other": 0.7}


def _features(model: StoredEmbedder, text: str, decisions: list[str]) -> Features:
    topics = axes().topic(model.embed([text, *decisions]))
    return news.match_features(text, decisions, topics[1:] @ topics[0])


def _chances(features: Features) -> np.ndarray:
    odds = np.exp(weigh("news", features))
    return odds / (1 + odds.sum())


def fit_news(model: StoredEmbedder, stories: list[dict]) -> None:
    """On stories that neither the reader nor the axes have seen."""
    chance, choices, sent = random.Random(0), [], []
    journals = by_writer(stories)
    for journal in journals:
        for story in journal:
            # Another story's later decisions make the journal larger, and are on like topics.
            others = [each for each in journal if each is not story]
            pool = [plain(each[name]) for each in others for name in ("entry", "far", "none")]
            own, text = plain(story["entry"]), plain(story["news"])
            for size in (2, 8, 30):
                rest = chance.sample(pool, min(size, len(pool)))
                for decisions, share in ([own, *rest], 1), (rest, _WITH_NO_DECISION):
                    right = np.array([each == own for each in decisions])
                    choices.append(Choice(_features(model, text, decisions), right, share / 3))
            sent += [("result", text, [own, *rest[:15]]), ("decision", own, rest[:15])]
            sent += [
                ("decision", plain(story[name]), [own, *rest[:15]]) for name in ("near", "none")
            ]
    weights()["news"] = fit_choices(choices, ["topic", "words", "share", "crowd", "one"])
    _report_links(choices)

    for row in rows("messages"):
        if row["held_out"] and row["kind"] in ("decision", "other"):
            decisions = [plain(story["entry"]) for story in chance.choice(journals)]
            sent.append((row["kind"], plain(row["text"]), decisions))
    sent += [("result", text, rest[1:]) for kind, text, rest in sent[::28] if kind == "result"]
    _fit_kinds(model, sent)


def _fit_kinds(model: StoredEmbedder, sent: list[tuple[str, str, list[str]]]) -> None:
    model.states.add(text for _, text, _ in sent)
    kinds, choices = [kind for kind, _, _ in sent], []
    for kind, text, decisions in sent:
        shares = model.scores(text).choices["kind"]
        match = _chances(_features(model, text, decisions)).max()
        options = [news.kind_features(shares, each, match) for each in news.KINDS]
        features = {name: np.array([each[name] for each in options]) for name in options[0]}
        stake = _STAKES[kind] * 200 / kinds.count(kind)
        choices.append(Choice(features, np.array(news.KINDS) == kind, stake))
    weights()["kind"] = fit_choices(choices, list(choices[0].features), may_decline=False)
    right = np.array([each.right[weigh("kind", each.features).argmax()] for each in choices])
    for kind in news.KINDS:
        of_kind = right[np.array(kinds) == kind]
        print(f"{kind} known as such: {of_kind.mean():.2f} of {len(of_kind)}")


def _report_links(choices: list[Choice]) -> None:
    best = [(each, _chances(each.features)) for each in choices]
    linked = [each.right[chances.argmax()] for each, chances in best if each.right.any()]
    joined = [(each, chances.argmax()) for each, chances in best if chances.max() >= news.SURE]
    true = np.average([c.right[at] for c, at in joined], weights=[c.weight for c, _ in joined])
    print(f"results linked: {np.mean(linked):.2f}; joined unasked and right: {true:.2f}")
