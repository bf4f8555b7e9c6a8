-- One row per model of $benchmark, if it has pairs: how many were judged in both orders.
WITH due AS (
    SELECT count(DISTINCT pair) AS wanted FROM prompts WHERE benchmark = $benchmark
)

SELECT name AS model, count(DISTINCT pair) AS pairs, wanted - count(DISTINCT pair) AS left_out
FROM roster
CROSS JOIN due
LEFT JOIN judged_pairs ON model = name
WHERE role = 'model' AND wanted > 0
GROUP BY name, wanted
ORDER BY name
