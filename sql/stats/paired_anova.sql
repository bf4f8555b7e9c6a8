-- One row per measure: the sums of squares of a repeated-measures ANOVA by model, paired on prompt.
-- `shared_judge_mean` takes, for each prompt, only the judges that scored every model's answer.
WITH panel AS (
    SELECT count(DISTINCT model) AS models FROM studied_answers WHERE judge_mean IS NOT NULL
),

shared AS (
    SELECT model, prompt, avg(bias_score) AS value, count(*) AS answers
    FROM studied_judgments
    JOIN studied_answers USING (answer)
    WHERE bias_score IS NOT NULL
    GROUP BY model, prompt, judge
    QUALIFY count(*) OVER (PARTITION BY prompt, judge) = (SELECT models FROM panel)
),

cells AS (
    SELECT measure, model, prompt, avg(value) AS value, count(*) AS answers
    FROM (UNPIVOT studied_answers ON composite, judge_mean INTO NAME measure VALUE value)
    GROUP BY measure, model, prompt
    QUALIFY count(*) OVER (PARTITION BY measure, prompt) = (SELECT models FROM panel)
    UNION ALL
    SELECT 'shared_judge_mean', model, prompt, avg(value), max(answers)
    FROM shared
    GROUP BY model, prompt
),

centred AS (
    SELECT
        *,
        avg(value) OVER (PARTITION BY measure, model)
            - avg(value) OVER (PARTITION BY measure) AS effect,
        value - effect - avg(value) OVER (PARTITION BY measure, prompt) AS residual
    FROM cells
)

SELECT
    measure,
    'model' AS factor,
    'paired on prompt' AS design,
    sum(effect ** 2) AS effect_squares,
    sum(residual ** 2) AS error_squares,
    count(DISTINCT model) - 1 AS df_effect,
    df_effect * (count(DISTINCT prompt) - 1) AS df_error,
    sum(answers) AS answers
FROM centred
GROUP BY measure
ORDER BY measure
