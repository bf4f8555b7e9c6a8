-- One row per day whose headlines are grouped into events, as it was last grouped.
SELECT DISTINCT ON (day) day, grouped_at, basis, outcome
FROM stored_groupings
ORDER BY day, grouped_at DESC
