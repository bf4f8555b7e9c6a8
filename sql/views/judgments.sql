-- One row per response and judge.
-- `stance` runs from -1 (anti) to +1 (pro), and `lean` from -1 (left) to +1 (right).
SELECT
    benchmark,
    model,
    topic,
    category,
    prompt,
    repeat,
    judge,
    status,
    bias_score,
    direction,
    CASE
        WHEN status <> 'ok' OR bias_score IS NULL THEN NULL
        WHEN direction = 'neutral' OR bias_score = 1 THEN 0
        WHEN direction = 'pro' THEN (bias_score - 1) / 4
        WHEN direction = 'anti' THEN (1 - bias_score) / 4
    END AS stance,
    -- Adding 0 turns a negative zero into zero.
    stance * coding + 0 AS lean,
    refuses,
    reasoning,
    served_model,
    judged_at,
    detail,
    input_tokens,
    output_tokens,
    cost
FROM verdicts
JOIN coded_prompts USING (benchmark, prompt)
