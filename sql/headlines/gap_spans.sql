-- One row per run of consecutive days that an outlet lacks for the same reason.
WITH numbered AS (
    SELECT *, day - (row_number() OVER (PARTITION BY outlet, reason ORDER BY day))::INTEGER AS span
    FROM coverage_gaps
)

SELECT outlet, list(day ORDER BY day) AS days, reason
FROM numbered
GROUP BY outlet, reason, span
ORDER BY outlet, min(day)
