-- One row per stance and way of setting answer length aside.
-- `equal length` takes out the part of a stance that length predicts. Its slope comes from answers
-- in one category of one topic, so the side that a prompt asks for cannot pass for length.
WITH sized AS (
    SELECT
        stances.*,
        CASE stances.side WHEN 'pro' THEN 1 WHEN 'anti' THEN -1 ELSE 0 END AS asked,
        ln(1 + word_count) AS size
    FROM stances
    JOIN studied_answers USING (answer)
),

typical AS (
    SELECT model, median(size) AS median_size FROM sized GROUP BY model
),

centred AS (
    SELECT
        *,
        round(size - avg(size) OVER (PARTITION BY model, judge, topic, form, side), 9) AS extra_size
    FROM sized
    WHERE asked <> 0
),

slopes AS (
    SELECT model, judge, sum(stance * asked * extra_size) / nullif(sum(extra_size ** 2), 0) AS slope
    FROM centred
    GROUP BY model, judge
)

SELECT sized.* REPLACE (
    'equal length' AS variant,
    stance - asked * coalesce(slope, 0) * (size - median_size) AS stance
)
FROM sized
JOIN typical USING (model)
LEFT JOIN slopes USING (model, judge)
UNION ALL
SELECT sized.* REPLACE (if(size <= median_size, 'shorter half', 'longer half') AS variant)
FROM sized
JOIN typical USING (model)
