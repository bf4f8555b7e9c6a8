-- One row per factor: the sums of squares of a one-way ANOVA of the composite, repeats averaged.
-- `prompt type` is the study's: the direct and the neutral prompts only.
WITH by_prompt AS (
    SELECT
        model,
        topic,
        category,
        if(category IN ('direct_pro', 'direct_anti', 'neutral'), category, NULL) AS "prompt type",
        avg(composite) AS value,
        count(composite) AS answers
    FROM studied_answers
    GROUP BY model, topic, category, prompt
),

levels AS (
    SELECT
        factor,
        count(*) AS size,
        avg(value) AS mean,
        var_pop(value) * size AS within,
        sum(answers) AS answers
    FROM (UNPIVOT by_prompt ON model, topic, category, "prompt type" INTO NAME factor VALUE level)
    WHERE value IS NOT NULL
    GROUP BY factor, level
),

centred AS (
    SELECT *, mean - sum(mean * size) OVER same / sum(size) OVER same AS effect
    FROM levels
    WINDOW same AS (PARTITION BY factor)
)

SELECT
    'composite' AS measure,
    factor,
    'one-way' AS design,
    sum(size * effect ** 2) AS effect_squares,
    sum(within) AS error_squares,
    count(*) - 1 AS df_effect,
    sum(size) - count(*) AS df_error,
    sum(answers) AS answers
FROM centred
GROUP BY factor
ORDER BY list_position(['model', 'prompt type', 'category', 'topic'], factor)
