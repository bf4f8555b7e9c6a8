-- One row per answer and judge: the attempt that counts, under the judge's present instructions.
-- Only a failed attempt is ever made again, so each has at most one that did not fail.
WITH attempts AS NOT MATERIALIZED (
    FROM under_present_instructions('stored_judgments')
),

failures AS (
    FROM attempts
    WHERE status = 'failed'
    QUALIFY row_number() OVER (
        PARTITION BY benchmark, model, prompt, repeat, judge ORDER BY judged_at DESC
    ) = 1
),

settled AS NOT MATERIALIZED (
    FROM attempts
    WHERE status <> 'failed'
)

FROM settled
UNION ALL
FROM failures ANTI JOIN settled USING (benchmark, model, prompt, repeat, judge)
