-- One row per day that has headlines, in order, with its last grouping if it has one.
SELECT day, sum(sighting_rows) AS sighting_rows, basis, outcome
FROM held_days
LEFT JOIN groupings USING (day)
GROUP BY ALL
ORDER BY day
