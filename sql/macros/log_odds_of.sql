-- One row per row of the named table, with the log-odds ratio of Monroe, Colaresi and Quinn (2008).
-- The table has a phrase's uses, `count_a` and `count_b`, and all uses, `total_a` and `total_b`.
-- The Dirichlet prior is both outlets' text together, at a tenth of its weight.
CREATE MACRO log_odds_of(counts) AS TABLE
WITH smoothed AS (
    SELECT
        *,
        count_a + (count_a + count_b) / 10 AS with_a,
        count_b + (count_a + count_b) / 10 AS with_b,
        total_a + (total_a + total_b) / 10 - with_a AS without_a,
        total_b + (total_a + total_b) / 10 - with_b AS without_b
    FROM query_table(counts)
    WHERE count_a + count_b BETWEEN 1 AND total_a + total_b - 1
)

SELECT
    * EXCLUDE (with_a, with_b, without_a, without_b),
    ln(with_a / without_a) - ln(with_b / without_b) AS log_odds,
    log_odds / sqrt(1 / with_a + 1 / with_b) AS z
FROM smoothed
