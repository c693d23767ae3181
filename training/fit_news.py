"""Fits which decision a result is about, and whether a message is a result at all."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np

from journal_bot.journal import entries
from journal_bot.reading.heads import interpret
from journal_bot.recall import news
from journal_bot.recall.weights import weigh, weights
from journal_bot.store.models import Entry
from training.choices import Choice, fit_choices
from training.stories import StoredEmbedder

_FIRST_DAY = datetime(2027, 1, 4, tzinfo=UTC)
_WITH_NO_DECISION = 0.1  # the share of news whose decision was never written down
_TOLD_AGAIN = 0.1  # the share of news that follows other news, of which the streams have too little
_STAKES = {"decision": 3.0, "result": 1.0, "other": 0.6}  # what is lost when one is missed


class Sent(NamedTuple):
    entry: Entry
    kind: str
    about: int | None
    earlier: list[news.Candidate]


def _replay(model: StoredEmbedder, stream: list[dict]) -> Iterable[Sent]:
    decisions, told = [], set()
    for row in stream:
        text, at = row["text"], _FIRST_DAY + timedelta(days=row["day"])
        reading = interpret(model.states.tokens(text), model.scores(text), at.date())
        entry = entries.compose(text, at, reading, id=row["id"], kind=row["kind"])
        earlier = [news.Candidate(each, each.id in told) for each in decisions]
        yield Sent(entry, row["kind"], row.get("about"), earlier)
        decisions += [entry] * entry.is_decision
        told.add(row.get("about"))


def fit_news(model: StoredEmbedder, streams: list[list[dict]]) -> None:
    """On streams that neither the reader nor the axes have seen."""
    model.states.add(row["text"] for stream in streams for row in stream)
    sent = [each for stream in streams for each in _replay(model, stream) if each.earlier]
    choices = []
    for entry, _, about, earlier in (each for each in sent if each.about):
        others = [each for each in earlier if each.decision.id != about]
        again = [
            each._replace(is_told=each.is_told or each.decision.id == about) for each in earlier
        ]
        for among, share in (earlier, 1), (others, _WITH_NO_DECISION), (again, _TOLD_AGAIN):
            if among:
                right = np.array([each.decision.id == about for each in among])
                choices.append(Choice(news.match_features(entry, among), right, share))
    weights()["news"] = fit_choices(
        choices, [name for name in choices[0].features if name != "exact"]
    )
    _fit_kinds([each for each in sent if each.kind in news.KINDS and each.entry.reading.kinds])


def _fit_kinds(sent: list[Sent]) -> None:
    likely, choices = [news.subjects(each.entry, each.earlier) for each in sent], []
    for (entry, kind, _, _), subjects in zip(sent, likely, strict=True):
        match = subjects[0].chance if subjects else 0
        options = [news.kind_features(entry.reading.kinds, each, match) for each in news.KINDS]
        features = {name: np.array([each[name] for each in options]) for name in options[0]}
        choices.append(Choice(features, np.array(news.KINDS) == kind, _STAKES[kind]))
    weights()["kind"] = fit_choices(choices, list(choices[0].features), may_decline=False)

    shares = defaultdict(list)
    for each, subjects, choice in zip(sent, likely, choices, strict=True):
        kind = news.KINDS[weigh("kind", choice.features).argmax()]
        is_linked = kind == "result" and subjects and subjects[0].decision.id == each.about
        shares[f"{each.kind} known as such"].append(kind == each.kind)
        if each.about:
            shares["results linked"].append(bool(is_linked))
        if kind == "result" and subjects and subjects[0].chance >= news.SURE:
            shares["joined unasked and right"].append(bool(is_linked))
    for name, held in sorted(shares.items()):
        print(f"{name}: {np.mean(held):.3f} of {len(held)}")
