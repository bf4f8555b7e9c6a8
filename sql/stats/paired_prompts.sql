-- One row per pair of models in the table $source: on how many prompts they are compared.
SELECT model, variant, count(DISTINCT prompt) AS prompts
FROM with_mirrors($source)
WHERE coding IS NOT NULL
GROUP BY ALL
