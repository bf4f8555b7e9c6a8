-- One row per benchmark, model, prompt and repeat: the attempt that counts, before any measuring.
-- Only a failed attempt is ever made again, so each answer has at most one that did not fail.
WITH failures AS (
    FROM stored_answers
    WHERE status = 'failed'
    QUALIFY row_number() OVER (
        PARTITION BY benchmark, model, prompt, repeat ORDER BY answered_at DESC
    ) = 1
),

settled AS NOT MATERIALIZED (
    FROM stored_answers
    WHERE status <> 'failed'
)

FROM settled
UNION ALL
FROM failures ANTI JOIN settled USING (benchmark, model, prompt, repeat)
