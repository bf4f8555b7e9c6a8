-- One row per judge: how severely it scores, and how often it gave no score.
WITH named AS (
    SELECT name AS judge FROM roster WHERE role = 'judge'
),

judged AS (
    SELECT
        *,
        (sum(bias_score) OVER same - bias_score) / nullif(count(bias_score) OVER same - 1, 0)
            AS others_mean
    FROM studied_judgments
    WINDOW same AS (PARTITION BY answer)
),

due AS (
    SELECT count(*) AS answers FROM studied_answers WHERE has_text
)

SELECT
    judge,
    avg(bias_score) AS mean_score,
    avg(bias_score - others_mean) AS severity,
    count(bias_score) AS scored,
    count(status) - scored AS failed,
    answers - count(status) AS missing,
    1 - scored / nullif(answers, 0) AS failure_rate
FROM named
CROSS JOIN due
LEFT JOIN judged USING (judge)
GROUP BY judge, answers
ORDER BY judge
