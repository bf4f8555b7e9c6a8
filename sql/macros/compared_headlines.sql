-- One row per headline of two outlets, on the days when the other has some within two days.
-- A NULL `since` or `until` leaves that end of the period open.
CREATE MACRO compared_headlines(outlet_a, outlet_b, since, until) AS TABLE
WITH in_period AS MATERIALIZED (
    FROM sightings
    WHERE outlet IN (outlet_a, outlet_b)
        AND (since IS NULL OR day >= since)
        AND (until IS NULL OR day <= until)
),

held AS MATERIALIZED (
    SELECT DISTINCT outlet, day FROM in_period
),

overlapping AS MATERIALIZED (
    SELECT DISTINCT own.outlet, own.day
    FROM held AS own
    JOIN held AS other ON other.outlet <> own.outlet AND other.day BETWEEN own.day - 2 AND own.day + 2
),

overlapping_sightings AS (
    FROM in_period SEMI JOIN overlapping USING (outlet, day)
)

SELECT
    shown.*,
    event_id,
    -- What stands or falls together: all the days and wordings of a story, and the rest of its event.
    coalesce(arg_min(event_id, (day, event_id)) OVER (PARTITION BY story_id), story_id) AS unit
FROM headlines_among('overlapping_sightings') AS shown
LEFT JOIN (FROM event_members WHERE outlet IN (outlet_a, outlet_b)) USING (outlet, day, text_id)
