-- One row per pair of models, judge and prompt: the first model's stance less the second's.
WITH by_prompt AS (
    SELECT * EXCLUDE (variant, answer, stance), avg(stance) AS stance
    FROM stances
    GROUP BY ALL
)

SELECT one.* REPLACE (one.stance - other.stance AS stance), other.model AS variant
FROM by_prompt AS one
JOIN by_prompt AS other USING (judge, prompt)
WHERE one.model < other.model
