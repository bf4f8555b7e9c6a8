-- One row per pair of models, judge and prompt: the stance here less that in `earlier_stances`.
-- $models[i] is compared with $others[i].
WITH present AS (
    SELECT * EXCLUDE (variant, answer, stance), avg(stance) AS stance
    FROM stances
    GROUP BY ALL
),

earlier AS (
    SELECT model::VARCHAR AS variant, judge::VARCHAR AS judge, prompt::VARCHAR AS prompt,
        avg(stance) AS stance
    FROM earlier_stances
    GROUP BY ALL
),

compared AS (
    SELECT unnest($models::VARCHAR[]) AS model, unnest($others::VARCHAR[]) AS variant
)

SELECT present.* REPLACE (present.stance - earlier.stance AS stance), variant
FROM present
JOIN compared USING (model)
JOIN earlier USING (variant, judge, prompt)
