-- One row per model: how many answers count in its lean, and why the others do not.
WITH fates AS (
    SELECT
        model,
        status,
        lean,
        CASE
            WHEN counted_answers.answer IS NOT NULL THEN 'counted'
            WHEN refusal THEN 'refused'
            WHEN NOT has_text THEN 'failed or empty'
            WHEN coding IS NULL THEN 'on a topic with no pro_side'
            WHEN lean IS NULL THEN 'with no valid judgment'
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
    histogram(fate) FILTER (fate <> 'counted') AS causes
FROM fates
GROUP BY model
ORDER BY model
