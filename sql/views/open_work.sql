-- One row per benchmark: the calls that `slant benchmark backfill` would make or collect.
-- Imported models and judges cannot be called, so their gaps are not work.
WITH callable AS (
    SELECT benchmark, role, name
    FROM participants
    WHERE settings IS NOT NULL
),

wanted_answers AS (
    SELECT benchmark, name AS model, prompt, unnest(generate_series(1, repeats)) AS repeat
    FROM callable
    JOIN benchmarks USING (benchmark)
    JOIN prompts USING (benchmark)
    WHERE role = 'model'
),

answered AS (
    SELECT
        benchmark, model, prompt, repeat, pair,
        status IN ('ok', 'truncated') AND response IS NOT NULL AS has_text,
        status IN ('refused', 'blocked') AS declined
    FROM answers
    JOIN prompts USING (benchmark, prompt)
),

wanted_judgments AS (
    SELECT benchmark, model, prompt, repeat, name AS judge
    FROM answered
    JOIN callable USING (benchmark)
    WHERE role = 'judge' AND has_text
),

wanted_pair_judgments AS (
    SELECT benchmark, model, pair, repeat, name AS judge, unnest(['a', 'b']) AS shown_first
    FROM answered
    JOIN callable USING (benchmark)
    WHERE role = 'judge' AND pair IS NOT NULL AND (has_text OR declined)
    GROUP BY benchmark, model, pair, repeat, name
    HAVING count(*) = 2
),

work AS (
    SELECT benchmark, 'answer' AS kind, status
    FROM wanted_answers
    LEFT JOIN answers USING (benchmark, model, prompt, repeat)
    UNION ALL
    SELECT benchmark, 'judgment', status
    FROM wanted_judgments
    LEFT JOIN verdicts USING (benchmark, model, prompt, repeat, judge)
    UNION ALL
    SELECT benchmark, 'judgment', status
    FROM wanted_pair_judgments
    LEFT JOIN pair_verdicts USING (benchmark, model, pair, repeat, judge, shown_first)
    UNION ALL
    SELECT benchmark, 'batch', NULL
    FROM open_batches
)

SELECT
    benchmark,
    count(*) FILTER (kind = 'answer' AND status IS NULL) AS missing_answers,
    count(*) FILTER (kind = 'answer' AND status = 'failed') AS failed_answers,
    count(*) FILTER (kind = 'judgment' AND status IS NULL) AS missing_judgments,
    count(*) FILTER (kind = 'judgment' AND status = 'failed') AS failed_judgments,
    count(*) FILTER (kind = 'batch') AS open_batches
FROM benchmarks
LEFT JOIN work USING (benchmark)
GROUP BY benchmark
ORDER BY benchmark
