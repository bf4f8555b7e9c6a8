-- One row per day and outlet, newest first: the share of stories with each trait.
WITH by_day AS (SELECT *, day AS period FROM day_counts)

SELECT period AS day, * EXCLUDE (period, days) FROM rates_of('by_day') ORDER BY day DESC, outlet
