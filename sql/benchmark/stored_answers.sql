-- One row per stored answer of a benchmark.
SELECT model, prompt, repeat, status, response
FROM answers
WHERE benchmark = $name
ORDER BY repeat, answered_at
