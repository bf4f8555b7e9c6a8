-- One row per headline: the 25 with the highest bias, and among equals the surest.
-- Each of them is on a day whose top headline is also one of them, so only those days are read.
WITH tops AS MATERIALIZED (
    SELECT outlet, day, top_text_id, top_strength FROM day_counts WHERE scored > 0
),

leaders AS (
    SELECT outlet, top_text_id
    FROM tops
    GROUP BY outlet, top_text_id
    ORDER BY max(top_strength) DESC, max(day) DESC, outlet
    LIMIT 25
),

leading_days AS MATERIALIZED (
    SELECT outlet, day FROM tops SEMI JOIN leaders USING (outlet, top_text_id)
),

-- With a semi join, DuckDB would expect many rows and hash every score in the store.
leading_sightings AS (
    FROM sightings JOIN leading_days USING (outlet, day)
)

SELECT day, outlet, headline, bias, p_political, p_inflammatory, p_negative
FROM headlines_among('leading_sightings')
WHERE bias IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY outlet, text_id ORDER BY day DESC) = 1
ORDER BY strength(bias, p_political, p_inflammatory, p_negative) DESC, day DESC, outlet, position
LIMIT 25
