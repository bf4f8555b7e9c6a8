-- One row per day, outlet and wording from $first to $last, with its event if it has one.
WITH wordings AS (
    SELECT DISTINCT day, outlet, text_id, headline
    FROM sightings
    WHERE day BETWEEN $first AND $last
),

members AS (
    FROM event_members WHERE day BETWEEN $first AND $last
)

SELECT day, outlet, text_id, headline, event_id, event_day
FROM wordings
LEFT JOIN members USING (day, outlet, text_id)
ORDER BY day, outlet, text_id
