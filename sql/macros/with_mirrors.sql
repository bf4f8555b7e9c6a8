-- One row per stance in the table `source` whose category's mirror has one from the same judge.
CREATE MACRO with_mirrors(source) AS TABLE
FROM query_table(source)
WINDOW mirror AS (PARTITION BY model, variant, judge, topic, coding, form)
QUALIFY side IS NULL OR min(side) OVER mirror <> max(side) OVER mirror
