-- One row per outlet, largest first: the share of stories with each trait over all its days.
WITH all_time AS (SELECT *, NULL AS period FROM day_counts)

SELECT * EXCLUDE (period) FROM rates_of('all_time') ORDER BY stories DESC, outlet
