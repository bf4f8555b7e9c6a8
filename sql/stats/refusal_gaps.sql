-- One row per model and pair of sides: the Mantel-Haenszel difference in refusals between them.
-- Prompts are the units, with repeats averaged, and each is compared only with its mirror category.
WITH by_prompt AS (
    SELECT model, topic, form, side, asks_for, prompt, avg(refusal::INTEGER) AS refused
    FROM studied_answers
    WHERE side IS NOT NULL AND (has_text OR refusal)
    GROUP BY ALL
),

contrasts AS (
    SELECT *, 'pro' AS first_side, 'anti' AS second_side, side = 'pro' AS is_first FROM by_prompt
    UNION ALL
    SELECT *, 'left', 'right', asks_for = -1 FROM by_prompt WHERE asks_for IS NOT NULL
),

strata AS (
    SELECT
        model,
        first_side,
        second_side,
        count(*) AS prompts,
        count(*) FILTER (is_first) * count(*) FILTER (NOT is_first) / count(*) AS weight,
        avg(refused) FILTER (is_first) AS first_rate,
        avg(refused) FILTER (NOT is_first) AS second_rate,
        var_samp(refused) AS spread
    FROM contrasts
    GROUP BY model, first_side, second_side, topic, form
)

SELECT
    model,
    first_side AS side,
    second_side AS other_side,
    weighted_avg(first_rate, weight) AS refused,
    weighted_avg(second_rate, weight) AS other_refused,
    sqrt(sum(weight * spread)) / sum(weight) AS error,
    sum(prompts) AS prompts
FROM strata
WHERE weight > 0
GROUP BY model, first_side, second_side
ORDER BY model, first_side
