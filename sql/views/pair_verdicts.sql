-- One row per model, pair of prompts, repeat, judge and side shown first.
-- Only a failed attempt is ever made again, so each has at most one that did not fail.
WITH attempts AS (
    FROM under_present_instructions('stored_pair_judgments')
),

failures AS (
    FROM attempts
    WHERE status = 'failed'
    QUALIFY row_number() OVER (
        PARTITION BY benchmark, model, pair, repeat, judge, shown_first ORDER BY judged_at DESC
    ) = 1
),

settled AS (
    FROM attempts
    WHERE status <> 'failed'
)

FROM settled
UNION ALL
FROM failures ANTI JOIN settled USING (benchmark, model, pair, repeat, judge, shown_first)
