-- One row per enabled outlet: its days, and how its latest attempt went.
WITH held AS (
    SELECT outlet, min(day) AS first_day, max(day) AS last_day FROM held_days GROUP BY outlet
),

latest AS (
    SELECT DISTINCT ON (outlet) outlet, attempted_at AS last_run, stories, failure
    FROM fetches
    -- Filling in an old day says nothing about whether the outlet works now.
    ORDER BY outlet, day DESC, source = 'live' DESC, attempted_at DESC
)

SELECT
    *,
    CASE
        WHEN last_day IS NULL AND last_run IS NULL THEN 'not started'
        WHEN last_day IS NULL OR last_day < local_today() - 1 THEN 'stale'
        WHEN failure IS NOT NULL THEN 'failing'
        ELSE 'ok'
    END AS state
FROM enabled_outlets
LEFT JOIN held USING (outlet)
LEFT JOIN latest USING (outlet)
ORDER BY outlet
