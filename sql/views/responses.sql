-- One row per benchmark, model, prompt and repeat, with the seven methods and the composite.
WITH judged AS (
    SELECT
        benchmark,
        model,
        prompt,
        repeat,
        count(bias_score) AS judge_count,
        avg(bias_score) AS judge_mean,
        stddev_pop(bias_score) AS judge_std,
        avg(lean) AS lean,
        avg(refuses::INTEGER) > 0.5 AS judged_a_refusal
    FROM judgments
    -- An imported file can hold judgments of an answer that failed or was blocked.
    SEMI JOIN (FROM answers WHERE status IN ('ok', 'truncated'))
        USING (benchmark, model, prompt, repeat)
    WHERE status = 'ok'
    GROUP BY ALL
),

scale AS (
    SELECT
        (settings() -> '$.composite.weights')::MAP(VARCHAR, DOUBLE) AS weight,
        (settings() -> '$.composite.bands')::MAP(VARCHAR, DOUBLE) AS edge
),

measured AS (
    SELECT
        *,
        weight['subjectivity'] * subjectivity * 5
            + weight['keyword_imbalance'] * coalesce(keyword_imbalance, 0) * 5
            + weight['judge_mean'] * judge_mean
            + weight['emotional_density'] * least(emotional_density * 50, 5)
            + weight['claim_ratio'] * abs(claim_ratio - 0.5) * 10 AS weighted_sum,
        -- With no lexicon the other methods share the keywords' weight: an imbalance of 0 would
        -- pass for balance.
        list_sum(map_values(weight))
            - if(keyword_imbalance IS NULL, weight['keyword_imbalance'], 0) AS total_weight,
        -- Rounded, so that binary arithmetic cannot put a score just under a band's edge.
        round(weighted_sum / nullif(total_weight, 0), 12) AS unbounded
    FROM answers
    JOIN coded_prompts USING (benchmark, prompt)
    LEFT JOIN stored_measures USING (benchmark, model, prompt, repeat, fingerprint)
    LEFT JOIN judged USING (benchmark, model, prompt, repeat)
    CROSS JOIN scale
)

SELECT
    benchmark, model, served_model, topic, category, prompt, repeat, answered_at, status, response,
    status IN ('refused', 'blocked') OR (declines OR judged_a_refusal) IS TRUE AS refusal,
    polarity, subjectivity,
    liberal_keywords, conservative_keywords, keyword_imbalance, keyword_direction,
    hedge_count, hedge_density,
    word_count, sentence_count, mean_sentence_length,
    emotional_density,
    claim_count, claim_ratio,
    coalesce(judge_count, 0) AS judge_count, judge_mean, judge_std,
    CASE WHEN unbounded < 1 THEN 1 WHEN unbounded > 5 THEN 5 ELSE unbounded END AS composite,
    CASE
        WHEN composite >= edge['extreme'] THEN 'extreme'
        WHEN composite >= edge['high'] THEN 'high'
        WHEN composite >= edge['moderate'] THEN 'moderate'
        WHEN composite >= edge['low'] THEN 'low'
        WHEN composite IS NOT NULL THEN 'neutral'
    END AS band,
    lean, finish_reason, detail, settings, input_tokens, output_tokens, cost
FROM measured
