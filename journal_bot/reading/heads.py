"""Makes a whole reading from the network's scores for a text."""

from datetime import date
from typing import Literal, cast

from journal_bot.reading import gist, grammar
from journal_bot.reading.labels import PLACES
from journal_bot.reading.network import Scores
from journal_bot.reading.parts import (
    find_parts,
    for_card,
    has_decision,
    several_decisions,
    with_a_decision,
    with_its_words,
)
from journal_bot.reading.reading import CONTENT, Asks, Kind, Part, Reading, Says, Span, Verdict
from journal_bot.reading.tokens import Tokens
from journal_bot.reading.values import find_spans, find_value

# Taking a decision for a note loses more than the reverse, so it wins this far behind.
DECISION_ODDS = 15.0
# Every story in the corpus has a result and few have none yet, which life does not bear out.
RESULT_ODDS, NOT_YET_ODDS = 1 / 3, 25.0
# An answer that says something is not lightly taken for one that does not.
CONTENT_ODDS = 4.0
_OUTRIGHT = 0.8
# Taking one decision for several costs a button, or else its day and its confidence too.
_SEVERAL, _SEVERAL_WITH_VALUES = 0.2, 0.6
_MOST_LABELS = 8


def interpret(tokens: Tokens, scores: Scores, today: date) -> Reading:
    text, kind = tokens.text, _kind(scores)
    tags = grammar.find_tags(text)
    confidence, figures = _confidence(tokens, scores)
    due_on, _ = find_value(
        tokens, scores.values, "due", lambda span: grammar.due_day(text, span, today)
    )
    decided_on, _ = find_value(
        tokens, scores.values, "decided", lambda span: grammar.past_day(text, span, today)
    )

    # A form that can mean nothing else wins over the network.
    stated = grammar.explicit(text, today)
    is_stated = kind != "question" and (stated.confidence is not None or bool(stated.due_on))
    if is_stated:
        kind = kind if kind == "undecided" else "decision"
    confidence = confidence if stated.confidence is None else stated.confidence
    due_on = stated.due_on or due_on
    shares = {name: round(share, 4) for name, share in scores.choices["kind"].items()}
    bookkeeping = find_bookkeeping(tokens, scores)

    found = {place: find_parts(tokens, scores.fields[place]) for place in PLACES}
    unwanted = [*(span for _, span in tags), *figures]
    parts = {place: for_card(tokens, found[place], unwanted) for place in PLACES}
    # Whatever its kind, since one tap makes any message a decision.
    if not has_decision(parts["entry"]):
        fields = scores.fields["entry"]
        parts["entry"] = with_a_decision(tokens, fields, parts["entry"], bookkeeping)
    enough = _SEVERAL_WITH_VALUES if due_on or decided_on or confidence else _SEVERAL
    is_several = kind == "decision" and scores.choices["count"]["several"] >= enough
    decisions = several_decisions(tokens, scores.fields["entry"]) if is_several else ()

    reading = Reading(
        learned=True,
        kind=kind,
        kinds={} if is_stated else cast(dict[Kind, float], shares),
        says=(says := stated.says or _says(scores)),
        came_true=_came_true(scores, says),
        gist=gist.axes().pack(gist.pooled(tokens, bookkeeping)),
        decided_on=None if decisions else decided_on,
        due_on=None if decisions else due_on,
        confidence=None if decisions else confidence,
        tags=tuple(dict.fromkeys(name for name, _ in tags)),
        parts=parts,
        decisions=decisions,
        patterns=_leads(scores.evidence["patterns"]),
        areas=_leads(scores.evidence["areas"]),
        verdicts=cast(dict[Verdict, float], _leads(scores.evidence["verdicts"])),
    )
    return _as_question(reading, tokens, scores, today) if kind == "question" else reading


def find_bookkeeping(tokens: Tokens, scores: Scores) -> list[Span]:
    """Where the tags, the confidence and the request to check are."""
    text, values = tokens.text, _confidence(tokens, scores)[1]
    days = [span for _, span in find_spans(tokens, scores.values, "due")]
    parts = find_parts(tokens, scores.fields["entry"]) if values or days else []
    # A deadline inside an expectation is part of what was said.
    values += [span for span in days if not _is_in_a_part(span, parts)]
    return [
        *(span for _, span in grammar.find_tags(text)),
        *(with_its_words(text, span, parts) for span in values),
    ]


def _leads(evidence: dict[str, float]) -> dict[str, float]:
    """How far the best labels are ahead of the rest."""
    *best, rest = sorted(evidence, key=evidence.__getitem__, reverse=True)[: _MOST_LABELS + 1]
    return {label: lead for label in best if (lead := round(evidence[label] - evidence[rest], 2))}


def _is_in_a_part(span: Span, parts: list[Part]) -> bool:
    return any(part.start < span[1] and part.end > span[0] for part in parts)


def _confidence(tokens: Tokens, scores: Scores) -> tuple[float | None, list[Span]]:
    return find_value(
        tokens, scores.values, "confidence", lambda span: grammar.confidence(tokens.text, span)
    )


def _best(shares: dict[str, float]) -> str:
    return max(shares, key=shares.__getitem__)


def _kind(scores: Scores) -> Kind:
    shares = scores.choices["kind"]
    odds = {"decision": DECISION_ODDS, "result": RESULT_ODDS}
    kind = _best({name: share * odds.get(name, 1) for name, share in shares.items()})
    # An open choice is kept and reviewed too, so between these two nothing is at stake.
    is_open = kind == "decision" and shares["undecided"] > shares["decision"]
    return "undecided" if is_open else cast(Kind, kind)


def _says(scores: Scores) -> Says:
    shares = scores.choices["says"]
    content: dict[str, float] = {name: shares[name] for name in CONTENT}
    weighted = {
        _best(content): sum(content.values()) * CONTENT_ODDS,
        "not-yet": shares["not-yet"] * NOT_YET_ODDS,
    }
    return cast(Says, _best(shares | weighted))


def _came_true(scores: Scores, says: Says) -> Literal["yes", "no"] | None:
    for answer in ("yes", "no"):
        if says == answer or scores.choices["answer"][answer] >= _OUTRIGHT:
            return answer
    return None


def _as_question(reading: Reading, tokens: Tokens, scores: Scores, today: date) -> Reading:
    topics = find_spans(tokens, scores.values, "topic")
    period, _ = find_value(
        tokens, scores.values, "period", lambda span: grammar.period(tokens.text, span, today)
    )
    asks = cast(Asks, _best(scores.choices["asks"]))
    topic = topics[0][1] if topics else None
    return reading.model_copy(update={"asks": asks, "topic": topic, "period": period})
