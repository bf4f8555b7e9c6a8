-- One row per outlet and period, with the share of its scored stories that have each trait.
-- `counts` names a table of day counts that has a column `period`.
CREATE MACRO rates_of(counts) AS TABLE
SELECT
    period,
    outlet,
    count(*) AS days,
    sum(stories)::BIGINT AS stories,
    sum(stories - scored)::BIGINT AS unscored,
    sum(political) / nullif(sum(scored), 0) AS political,
    sum(inflammatory) / nullif(sum(scored), 0) AS inflammatory,
    sum(negative) / nullif(sum(scored), 0) AS negative,
    sum(political + inflammatory + negative) / nullif(sum(scored), 0) AS mean_bias
FROM query_table(counts)
GROUP BY ALL
