-- One row per outlet that has headlines, with its first and last day.
SELECT outlet, min(day) AS first_day, max(day) AS last_day FROM held_days GROUP BY outlet ORDER BY outlet
