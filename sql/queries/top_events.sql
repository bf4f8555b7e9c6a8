-- One row per event of several outlets that began in the last seven stored days, widest first.
WITH week AS MATERIALIZED (
    SELECT day FROM groupings ORDER BY day DESC LIMIT 7
),

seen AS (
    FROM sightings JOIN week USING (day)
),

members AS (
    FROM event_members JOIN week USING (day) WHERE event_day IN (FROM week)
)

SELECT
    event_day,
    count(DISTINCT outlet) AS outlets,
    count(*) AS stories,
    avg(bias) AS mean_bias,
    arg_min(headline, (day, position, text_id)) AS headline,
    event_id
FROM headlines_among('seen')
JOIN members USING (outlet, day, text_id)
GROUP BY event_id, event_day
HAVING outlets > 1
ORDER BY outlets DESC, event_day DESC, event_id
