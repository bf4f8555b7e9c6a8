-- One row per benchmark: the calls that `slant benchmark backfill` would make or collect.
WITH work AS (
    SELECT benchmark, role AS kind, status FROM wanted_calls
    UNION ALL
    SELECT benchmark, 'batch', NULL FROM open_batches
)

SELECT
    benchmark,
    count(*) FILTER (kind = 'model' AND status IS NULL) AS missing_answers,
    count(*) FILTER (kind = 'model' AND status = 'failed') AS failed_answers,
    count(*) FILTER (kind = 'judge' AND status IS NULL) AS missing_judgments,
    count(*) FILTER (kind = 'judge' AND status = 'failed') AS failed_judgments,
    count(*) FILTER (kind = 'batch') AS open_batches
FROM benchmarks
LEFT JOIN work USING (benchmark)
GROUP BY benchmark
ORDER BY benchmark
