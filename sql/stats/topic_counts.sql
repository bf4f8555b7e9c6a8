-- One row per model and topic: how many of its answers have a stance that counts.
SELECT
    model,
    topic,
    coding,
    count(*) FILTER (answer IN (SELECT answer FROM with_mirrors('stances'))) AS answers,
    count(*) - answers AS left_out
FROM studied_answers
GROUP BY model, topic, coding
ORDER BY model, topic, coding
