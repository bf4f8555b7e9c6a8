-- One row: what a benchmark's name fixes.
SELECT prompt_set, mirrored, repeats, settings
FROM benchmarks
WHERE benchmark = $name
