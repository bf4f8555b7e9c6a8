-- One row per event of several outlets, the most widely covered first, with its first headline.
SELECT
    event_day,
    outlets,
    count(*) AS stories,
    avg(bias) AS mean_bias,
    arg_min(headline, (day, position, text_id)) AS headline,
    event_id
FROM events
WHERE outlets > 1
GROUP BY event_id, event_day, outlets
ORDER BY outlets DESC, event_day DESC, event_id
LIMIT 100
