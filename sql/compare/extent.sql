-- One row per outlet, with how much of it is compared and how much is not.
WITH held AS (
    SELECT outlet, count(*) AS days_held
    FROM held_days
    WHERE ($since IS NULL OR day >= $since) AND ($until IS NULL OR day <= $until)
    GROUP BY outlet
)

SELECT
    outlet,
    min(day) AS first_day,
    max(day) AS last_day,
    count(DISTINCT day) AS days,
    days_held - days AS days_left_out,
    count(*) AS stories,
    count(*) - count(bias) AS unscored,
    count(*) - count(event_id) AS ungrouped
FROM compared_headlines($a, $b, $since, $until)
JOIN held USING (outlet)
GROUP BY outlet, days_held
ORDER BY outlet <> $a
