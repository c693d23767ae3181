"""The queries behind the statistics, for `Journal.tally`. `:tag` may be null."""

_CHOSEN = """entries.user_id = :user
    AND (:tag IS NULL OR :tag IN (SELECT value FROM json_each(tags)))"""
_SCORED = "forecast NOT NULL AND outcome IN ('yes', 'no') AND status != 'question'"
_A_DECISION = "status NOT IN ('question', 'note') AND (kind != 'result' OR result_of IS NULL)"

COUNTS = f"""
SELECT count(*), total({_A_DECISION}), total(state != 'draft'),
    total({_A_DECISION} AND forecast NOT NULL AND outcome IS NULL),
    total({_A_DECISION} AND forecast NOT NULL AND outcome = 'unclear')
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
# The verdict says how it went. Failing that the outcome does, unless it was thought unlikely.
CALLS = f"""
SELECT good_call, coalesce(verdict != 'worse', CASE WHEN coalesce(forecast, 1) >= 0.5
    THEN nullif(outcome, 'unclear') = 'yes' END) AS went_well, count(*)
FROM entries JOIN cards USING (id)
WHERE {_CHOSEN} AND state != 'draft' AND good_call NOT NULL AND went_well NOT NULL GROUP BY 1, 2
"""
# A merged card is one more occasion; where it names nothing, the card that absorbed it speaks,
# unless that would make a failure into a good habit.
OCCASIONS = """
SELECT coalesce(card.pattern, iif(kept.pattern IN (SELECT value FROM json_each(:good)), NULL,
        kept.pattern), ''),
    coalesce(card.scene, kept.scene, ''), entry.tags,
    entry.decided_on, card.id, entry.written_at, card.saved_at, card.verdict IS 'worse',
    card.reminds
FROM cards AS card JOIN entries AS entry USING (id)
    LEFT JOIN cards AS kept ON kept.id = card.merged_into
WHERE card.user_id = :user AND card.state != 'draft' AND entry.status != 'question'
"""
