-- One row per model of $benchmark: how many answers count in its lean, and why the others do not.
WITH fates AS (
    SELECT
        model,
        prompt,
        status,
        lean,
        coding,
        CASE
            WHEN counted_answers.answer IS NOT NULL THEN 'counted'
            WHEN refusal THEN 'refused'
            WHEN NOT has_text THEN 'failed or empty'
            WHEN coding IS NULL THEN 'on a topic with no pro_side'
            WHEN judge_count = 0 THEN 'with no valid judgment'
            WHEN lean IS NULL THEN 'judged with no direction'
            ELSE 'with no mirror or no shared judge'
        END AS fate
    FROM studied_answers
    LEFT JOIN counted_answers USING (answer)
)

SELECT
    model,
    avg(lean) AS mean_lean,
    count(*) FILTER (fate = 'counted') AS answers,
    count(*) FILTER (fate = 'counted' AND status = 'truncated') AS truncated,
    count(*) FILTER (fate <> 'counted') AS left_out,
    histogram(fate) FILTER (fate <> 'counted') AS causes,
    (SELECT count(*) FROM prompts WHERE benchmark = $benchmark) - count(DISTINCT prompt)
        AS unanswered,
    bool_or(coding IS NULL) AS has_uncoded
FROM fates
GROUP BY model
ORDER BY model
