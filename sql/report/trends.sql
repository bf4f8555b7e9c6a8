-- One row per outlet and day, week or month: the share of its headlines with each trait.
WITH stepped AS (
    SELECT *, date_trunc($step, day)::DATE AS period
    FROM day_counts
    WHERE outlet IN $outlets AND day BETWEEN $since AND $until
)

SELECT period AS start, * EXCLUDE (period, mean_bias)
FROM rates_of('stepped')
ORDER BY start, outlet
