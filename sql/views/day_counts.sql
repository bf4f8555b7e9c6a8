-- One row per outlet and day, with how many of its stories are scored and have each trait.
-- Sightings are only ever added, so a stored summary holds for as long as their number does.
WITH held AS MATERIALIZED (
    FROM held_days
),

summarised AS MATERIALIZED (
    SELECT * EXCLUDE (scorer, fingerprint), stories AS scored, true AS is_summarised
    FROM stored_day_summaries
    SEMI JOIN (FROM scorers WHERE is_shown) USING (scorer, fingerprint)
    SEMI JOIN held USING (outlet, day, sighting_rows)
),

changed AS MATERIALIZED (
    FROM held ANTI JOIN summarised USING (outlet, day)
),

changed_sightings AS (
    FROM sightings SEMI JOIN changed USING (outlet, day)
),

counted AS (
    SELECT
        outlet,
        day,
        count(*) AS stories,
        count(bias) AS scored,
        count(*) FILTER (political) AS political,
        count(*) FILTER (inflammatory) AS inflammatory,
        count(*) FILTER (negative) AS negative,
        max(strength(bias, p_political, p_inflammatory, p_negative)) AS top_strength,
        arg_max(text_id, strength(bias, p_political, p_inflammatory, p_negative)) AS top_text_id
    FROM headlines_among('changed_sightings')
    GROUP BY outlet, day
)

FROM summarised
UNION ALL BY NAME
SELECT *, false AS is_summarised FROM counted JOIN changed USING (outlet, day)
