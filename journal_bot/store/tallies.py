"""The queries behind the statistics, for `Journal.tally`. `:tag` may be null."""

_CHOSEN = """entries.user_id = :user
    AND (:tag IS NULL OR :tag IN (SELECT value FROM json_each(tags)))"""
_SCORED = "forecast NOT NULL AND outcome IN ('yes', 'no') AND status != 'question'"
_A_DECISION = "status NOT IN ('question', 'note') AND (kind != 'result' OR result_of IS NULL)"
# The verdict says how it went. Failing that the outcome does, unless it was thought unlikely.
_WENT_WELL = """coalesce(card.verdict != 'worse',
    iif(coalesce(forecast, 1) >= 0.5, nullif(outcome, 'unclear') = 'yes', NULL))"""

COUNTS = f"""
SELECT count(*), total({_A_DECISION}), total(state != 'draft'),
    total({_A_DECISION} AND forecast NOT NULL AND outcome IS NULL),
    total({_A_DECISION} AND forecast NOT NULL AND outcome = 'unclear'),
    total(status = 'open' AND outcome IS NULL AND coalesce(revisit_on, due_on) <= :today)
FROM entries LEFT JOIN cards USING (id) WHERE {_CHOSEN}
"""
TALLIES = f"""
SELECT forecast, count(*), sum(outcome = 'yes') FROM entries
WHERE {_CHOSEN} AND {_SCORED} GROUP BY forecast
"""
TALLIES_BY_TAG = f"""
SELECT tag.value, forecast, count(*), sum(outcome = 'yes')
FROM entries, json_each(tags) AS tag WHERE {_CHOSEN} AND {_SCORED} GROUP BY tag.value, forecast
"""
CALLS = f"""
SELECT good_call, {_WENT_WELL} AS went_well, count(*)
FROM entries JOIN cards AS card USING (id)
WHERE {_CHOSEN} AND state != 'draft' AND good_call NOT NULL AND went_well NOT NULL GROUP BY 1, 2
"""
WENT_WORSE = f"""
SELECT entries.id FROM entries
    LEFT JOIN cards AS card ON card.id = entries.id AND state != 'draft'
WHERE entries.user_id = :user AND NOT {_WENT_WELL}
"""
# Each decision with its news, oldest first. News with a card of its own stands by itself.
JOINED_NEWS = """
SELECT news.result_of, news.id
FROM entries AS news JOIN entries AS decision ON decision.id = news.result_of
WHERE news.user_id = :user AND news.kind = 'result' AND news.status = 'done'
    AND decision.status != 'question' AND (decision.kind != 'result' OR decision.result_of IS NULL)
    AND NOT EXISTS (SELECT 1 FROM cards WHERE id = news.id AND state != 'draft')
ORDER BY julianday(news.written_at), news.id
"""
# A merged card is one more occasion; where it names nothing, the card that absorbed it speaks,
# unless that would make a failure into a good habit.
OCCASIONS = f"""
SELECT coalesce(card.pattern, iif(kept.pattern IN (SELECT value FROM json_each(:good)), NULL,
        kept.pattern), ''),
    coalesce(card.scene, kept.scene, ''), entry.tags,
    entry.decided_on, card.id, entry.written_at, card.saved_at, {_WENT_WELL},
    card.good_call, card.reminds
FROM cards AS card JOIN entries AS entry USING (id)
    LEFT JOIN cards AS kept ON kept.id = card.merged_into
WHERE card.user_id = :user AND card.state != 'draft' AND entry.status != 'question'
"""
