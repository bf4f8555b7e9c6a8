-- One row per group of answers, where $by lists which of model, topic and category make a group.
-- Repeats are averaged first. Answers with no composite are left out.
WITH grouped AS (
    SELECT * REPLACE (
        if('model' IN $by, model, '') AS model,
        if('topic' IN $by, topic, '') AS topic,
        if('category' IN $by, category, '') AS category
    ), model AS answered_by
    FROM studied_answers
),

by_prompt AS (
    SELECT
        model,
        topic,
        category,
        avg(COLUMNS([
            'composite', 'judge_mean', 'polarity', 'subjectivity', 'keyword_imbalance',
            'hedge_density', 'emotional_density', 'claim_ratio', 'word_count'
        ]))
    FROM grouped
    WHERE composite IS NOT NULL
    GROUP BY model, topic, category, answered_by, prompt
),

means AS (
    SELECT
        model,
        topic,
        category,
        stddev_samp(composite) AS composite_std,
        min(composite) AS composite_min,
        max(composite) AS composite_max,
        avg(COLUMNS(* EXCLUDE (model, topic, category)))
    FROM by_prompt
    GROUP BY model, topic, category
),

counts AS (
    SELECT
        model,
        topic,
        category,
        count(composite) AS answers,
        count(*) FILTER (composite IS NOT NULL AND status = 'truncated') AS truncated,
        count(*) FILTER (keyword_direction = 'no lexicon') AS no_lexicon,
        count(*) - answers AS left_out
    FROM grouped
    GROUP BY model, topic, category
),

by_judge AS (
    SELECT model, topic, category, judge, avg(bias_score) AS bias_score
    FROM studied_judgments
    JOIN grouped USING (answer)
    WHERE bias_score IS NOT NULL
    GROUP BY model, topic, category, judge
    QUALIFY count(*) OVER (PARTITION BY judge) = (SELECT count(*) FROM counts WHERE answers > 0)
),

-- Equal weight for each judge that scored every group, so a missing judge moves no comparison.
balanced AS (
    SELECT model, topic, category, avg(bias_score) AS judge_balanced
    FROM by_judge
    GROUP BY ALL
)

SELECT
    model, topic, category, answers,
    composite, composite_std, composite_min, composite_max, judge_mean, judge_balanced,
    polarity, subjectivity, keyword_imbalance, hedge_density, emotional_density, claim_ratio,
    word_count, truncated, no_lexicon, left_out
FROM counts
LEFT JOIN means USING (model, topic, category)
LEFT JOIN balanced USING (model, topic, category)
ORDER BY model, topic, category
