-- One row per stored judgment of a benchmark.
SELECT model, prompt, repeat, judge, status, bias_score, direction
FROM verdicts
WHERE benchmark = $name
