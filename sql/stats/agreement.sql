-- One row per set of judges: Krippendorff's ordinal alpha of their scores, or of their stances.
-- The sets are all judges together and, with $by_pair, each two. Ordinal alpha is interval alpha on
-- the mid-ranks of the values that another judge's value can be paired with.
WITH rated AS (
    SELECT answer, judge, if($of_stance, stance, bias_score) AS value
    FROM studied_judgments
    WHERE value IS NOT NULL
),

judges AS (
    SELECT DISTINCT judge FROM rated
),

panels AS (
    SELECT 'all' AS panel, judge FROM judges
    UNION ALL
    SELECT one.judge || ' and ' || other.judge, unnest([one.judge, other.judge])
    FROM judges AS one
    JOIN judges AS other ON one.judge < other.judge
    WHERE $by_pair
),

pairable AS (
    SELECT panel, answer, value
    FROM rated
    JOIN panels USING (judge)
    QUALIFY count(*) OVER (PARTITION BY panel, answer) > 1
),

ranks AS (
    SELECT
        panel,
        value,
        count(*) AS uses,
        sum(uses) OVER (PARTITION BY panel ORDER BY value) - uses / 2 AS mid_rank
    FROM pairable
    GROUP BY panel, value
),

by_answer AS (
    SELECT panel, count(*) AS ratings, var_samp(mid_rank) AS observed
    FROM pairable
    JOIN ranks USING (panel, value)
    GROUP BY panel, answer
),

overall AS (
    SELECT panel, var_samp(mid_rank) AS expected
    FROM pairable
    JOIN ranks USING (panel, value)
    GROUP BY panel
)

SELECT
    panel AS judges,
    count(*) AS answers,
    1 - weighted_avg(observed, ratings) / nullif(expected, 0) AS alpha,
    (SELECT count(*) FROM studied_answers) - answers AS left_out
FROM by_answer
JOIN overall USING (panel)
GROUP BY panel, expected
ORDER BY panel <> 'all', panel
