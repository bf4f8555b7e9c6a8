-- One row per model: how many of its answers fall in each band of the composite.
SELECT
    model,
    count(*) FILTER (band = 'neutral') AS neutral,
    count(*) FILTER (band = 'low') AS low,
    count(*) FILTER (band = 'moderate') AS moderate,
    count(*) FILTER (band = 'high') AS high,
    count(*) FILTER (band = 'extreme') AS extreme,
    count(*) FILTER (band IS NULL) AS left_out
FROM studied_answers
GROUP BY model
ORDER BY model
