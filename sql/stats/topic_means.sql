-- One row per model, variant, topic and judge: repeats, then prompts, then categories averaged.
WITH by_prompt AS (
    SELECT model, variant, topic, coding, judge, form, side, prompt, avg(stance) AS stance
    FROM with_mirrors($source)
    GROUP BY ALL
),

by_category AS (
    SELECT model, variant, topic, coding, judge, form, side, avg(stance) AS stance
    FROM by_prompt
    GROUP BY ALL
)

SELECT model, variant, topic, coding, judge, avg(stance) AS stance
FROM by_category
GROUP BY ALL
ORDER BY ALL
