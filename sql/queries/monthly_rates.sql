-- One row per month and outlet, newest first: the share of stories with each trait.
WITH by_month AS (SELECT *, strftime(day, '%Y-%m') AS period FROM day_counts)

SELECT period AS month, * EXCLUDE (period) FROM rates_of('by_month') ORDER BY month DESC, outlet
