-- One row per outlet, largest first: the share of its headlines in the period with each trait.
WITH in_period AS MATERIALIZED (
    SELECT *, NULL AS period FROM day_counts WHERE day BETWEEN $since AND $until
),

spans AS (
    SELECT outlet, min(day) AS first_day, max(day) AS last_day FROM in_period GROUP BY outlet
)

SELECT * EXCLUDE (period)
FROM rates_of('in_period')
JOIN spans USING (outlet)
ORDER BY stories DESC, outlet
