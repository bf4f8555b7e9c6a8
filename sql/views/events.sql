-- One row per headline, with its event. Where `outlets` is 1, no other outlet's was matched to it.
WITH sizes AS (
    SELECT event_id, count(DISTINCT outlet) AS outlets FROM event_members GROUP BY event_id
)

SELECT event_id, event_day, outlets, headlines.*
FROM headlines
JOIN event_members USING (outlet, day, text_id)
JOIN sizes USING (event_id)
