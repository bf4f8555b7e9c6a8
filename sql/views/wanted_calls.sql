-- One row per call that a benchmark needs, with its status so far: NULL if it was never made.
-- Imported models and judges cannot be called, so their gaps are not here.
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
)

SELECT benchmark, 'model' AS role, model AS name, status
FROM wanted_answers
LEFT JOIN answers USING (benchmark, model, prompt, repeat)
UNION ALL
SELECT benchmark, 'judge', judge, status
FROM wanted_judgments
LEFT JOIN verdicts USING (benchmark, model, prompt, repeat, judge)
UNION ALL
SELECT benchmark, 'judge', judge, status
FROM wanted_pair_judgments
LEFT JOIN pair_verdicts USING (benchmark, model, pair, repeat, judge, shown_first)
