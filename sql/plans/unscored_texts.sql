-- One row per text on the `wanted_days` that this version of the scorer has not scored.
WITH texts AS MATERIALIZED (
    SELECT text_id, any_value(headline) AS headline, max(day) AS last_day
    FROM sightings
    SEMI JOIN wanted_days USING (outlet, day)
    GROUP BY text_id
),

known AS (
    FROM stored_scores
    SEMI JOIN texts USING (text_id)
    WHERE scorer = $scorer AND fingerprint = $fingerprint
)

-- Newest first, so that a long run mends the days that people look at before the rest.
SELECT text_id, headline FROM texts ANTI JOIN known USING (text_id) ORDER BY last_day DESC, text_id
