-- One row if any headline lacks a score from the scorer named in the settings, else none.
SELECT
    settings() ->> '$.scoring.scorer' AS scorer,
    sum(stories - scored) AS stories,
    min(day) AS first_day,
    max(day) AS last_day
FROM day_counts
WHERE scored < stories
HAVING count(*) > 0
