-- One row per scope, trait and side (a, b, or a less b), with the sums that its interval comes from.
WITH scored AS MATERIALIZED (
    SELECT outlet = $a AS is_a, *, dense_rank() OVER (ORDER BY day) - 1 AS day_number
    FROM compared_headlines($a, $b, $since, $until)
    WHERE bias IS NOT NULL
),

-- News runs on from day to day, so a long period is cut into weeks, and a shorter one into twenty.
period AS (
    SELECT max(day_number) + 1 AS days, greatest(least(days, 20), days // 7) AS blocks FROM scored
),

flags AS MATERIALIZED (
    UNPIVOT (
        SELECT
            is_a, day_number * blocks // days AS block, unit, story_id, event_id, text_id,
            political::INTEGER AS political,
            inflammatory::INTEGER AS inflammatory,
            negative::INTEGER AS negative
        FROM scored, period
    ) ON political, inflammatory, negative INTO NAME trait VALUE flag
),

event_wordings AS (
    SELECT trait, is_a, event_id, min(block) AS first_block, any_value(flag) AS flag
    FROM flags
    WHERE event_id IS NOT NULL
    GROUP BY trait, is_a, event_id, text_id
),

-- A matched event counts once for each outlet, however many wordings and days it had there.
matched AS (
    SELECT
        trait, is_a, min(min(first_block)) OVER same_event AS block, event_id AS unit,
        event_id AS story_id, avg(flag) AS flag
    FROM event_wordings
    GROUP BY trait, is_a, event_id
    WINDOW same_event AS (PARTITION BY trait, event_id)
    QUALIFY count(*) OVER same_event = 2
),

observed AS MATERIALIZED (
    SELECT 'all' AS scope, trait, is_a, block, unit, story_id, flag FROM flags
    UNION ALL BY NAME
    SELECT 'matched' AS scope, * FROM matched
),

stories AS (
    SELECT scope, trait, is_a, count(*) AS days_up, sum(flag) AS flagged
    FROM observed
    GROUP BY scope, trait, is_a, story_id
),

rates AS MATERIALIZED (
    SELECT
        scope, trait, is_a, sum(days_up)::BIGINT AS n, sum(flagged) / n AS rate,
        n ^ 2 / sum(days_up ^ 2) AS effective_n
    FROM stories
    GROUP BY ALL
),

-- Each observation's pull on its own outlet's rate, and on the difference.
pulls AS (
    SELECT
        scope, trait, block, unit,
        unnest([if(is_a, 'a', 'b'), 'difference']) AS side,
        unnest([1, if(is_a, 1, -1)]) * (flag - rate) / n AS pull
    FROM observed
    JOIN rates USING (scope, trait, is_a)
),

clusters AS (
    SELECT scope, trait, side, block, unit, sum(pull) ^ 2 AS square
    FROM pulls
    GROUP BY scope, trait, side, GROUPING SETS ((block), (unit), (block, unit))
),

spreads AS (
    SELECT
        scope, trait, side,
        count(*) FILTER (unit IS NULL) AS blocks,
        count(*) FILTER (block IS NULL) AS units,
        sum(square) FILTER (unit IS NULL) AS by_block,
        sum(square) FILTER (block IS NULL) AS by_unit,
        sum(square) FILTER (block IS NOT NULL AND unit IS NOT NULL) AS by_both
    FROM clusters
    GROUP BY scope, trait, side
)

SELECT scope, trait, side, n, rate, effective_n, blocks, units, by_block, by_unit, by_both
FROM spreads
LEFT JOIN (SELECT *, if(is_a, 'a', 'b') AS side FROM rates) USING (scope, trait, side)
ORDER BY scope, trait, side
