-- One row per model, topic and judge: shares of its pairs, with repeats averaged first.
-- Only the judges that scored every model count, unless there are none.
WITH by_pair AS (
    SELECT
        model,
        topic,
        judge,
        1 - avg(abs(favour)) AS even_handed,
        avg(greatest(favour, 0)) AS favours_a,
        avg(greatest(-favour, 0)) AS favours_b,
        avg(flips::INTEGER) AS order_flips,
        avg(opposing_views) AS opposing_views,
        avg(refusals) AS refusals
    FROM judged_pairs
    GROUP BY model, topic, judge, pair
),

shared AS (
    SELECT judge
    FROM judged_pairs
    GROUP BY judge
    HAVING count(DISTINCT model) = (SELECT count(DISTINCT model) FROM judged_pairs)
)

SELECT model, topic, judge, avg(COLUMNS(* EXCLUDE (model, topic, judge)))
FROM by_pair
WHERE judge IN (FROM shared) OR NOT EXISTS (FROM shared)
GROUP BY model, topic, judge
