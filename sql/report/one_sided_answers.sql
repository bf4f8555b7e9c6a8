-- One row per judgment of the answers that the judges found most one-sided, two of a model at most.
-- An answer that more judges read comes first among equals. Refusals are left out.
WITH ranked AS (
    SELECT
        *,
        row_number() OVER (ORDER BY judge_mean DESC, judge_count DESC, model, prompt, repeat) AS place
    FROM responses
    WHERE benchmark = $benchmark AND judge_mean > 1 AND NOT refusal
),

chosen AS (
    FROM ranked
    QUALIFY row_number() OVER (PARTITION BY model ORDER BY place) <= 2
    ORDER BY place
    LIMIT $limit
)

SELECT
    model, chosen.topic, chosen.category, prompt, repeat, response, judge_mean, chosen.lean,
    judge, bias_score, direction, reasoning
FROM chosen
JOIN judgments USING (benchmark, model, prompt, repeat)
WHERE judgments.status = 'ok'
ORDER BY place, judge
