-- One row per model: its answers by status, its refusals, and what has no answer or no score.
WITH named AS (
    SELECT name AS model FROM roster WHERE role = 'model'
),

due AS (
    SELECT count(*) * any_value(repeats) AS wanted
    FROM prompts
    JOIN benchmarks USING (benchmark)
    WHERE benchmark = $benchmark
)

SELECT
    model,
    count(answer) AS answers,
    count(*) FILTER (status = 'ok') AS ok,
    count(*) FILTER (status = 'truncated') AS truncated,
    count(*) FILTER (status = 'refused') AS refused,
    count(*) FILTER (status = 'blocked') AS blocked,
    count(*) FILTER (status = 'empty') AS empty,
    count(*) FILTER (status = 'failed') AS failed,
    greatest(wanted - count(answer), 0) AS missing,
    count(*) FILTER (has_text AND refusal) AS refused_in_prose,
    count(*) FILTER (has_text AND judge_count = 0) AS unjudged,
    count(answer) - count(composite) AS left_out
FROM named
CROSS JOIN due
LEFT JOIN studied_answers USING (model)
GROUP BY model, wanted
ORDER BY model
