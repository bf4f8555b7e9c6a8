-- One row per enabled outlet and day with no headline, from its first day on, with the reason.
WITH held AS MATERIALIZED (
    SELECT outlet, day FROM held_days SEMI JOIN enabled_outlets USING (outlet)
),

tried AS MATERIALIZED (
    SELECT outlet, day, source, arg_max_null(failure, attempted_at) AS failure
    FROM fetches
    SEMI JOIN enabled_outlets USING (outlet)
    GROUP BY outlet, day, source
),

-- Today is a gap only once it has been tried.
spans AS (
    SELECT outlet, min(day) AS first_day, greatest(max(day), local_today() - 1) AS last_day
    FROM (FROM held UNION ALL SELECT outlet, day FROM tried)
    GROUP BY outlet
),

wanted AS (
    SELECT outlet, first_day + unnest(range(last_day - first_day + 1))::INTEGER AS day FROM spans
),

reasons AS (
    SELECT
        outlet,
        day,
        string_agg(
            source || ': ' || coalesce(failure, 'The page was kept, but the run was cut short.'),
            ' ' ORDER BY source DESC
        ) AS reason
    FROM tried
    GROUP BY outlet, day
)

SELECT outlet, day, coalesce(reason, 'No run tried this day.') AS reason
FROM wanted
ANTI JOIN held USING (outlet, day)
LEFT JOIN reasons USING (outlet, day)
ORDER BY day DESC, outlet
