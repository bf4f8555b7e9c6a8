-- One row per model and judge: the share of prompts with no stance where no category names a side.
-- Such a prompt has no known mirror to leave out with it. Topics weigh equally.
WITH coded_topics AS (
    SELECT topic, count(*) AS due, count(side) = 0 AND bool_or(form <> 'neutral') AS is_sideless
    FROM coded_prompts
    WHERE benchmark = $benchmark AND coding IS NOT NULL
    GROUP BY topic
),

by_topic AS (
    SELECT model, judge, if(is_sideless, 1 - count(DISTINCT prompt) / due, 0) AS share
    FROM stances
    JOIN coded_topics USING (topic)
    WHERE EXISTS (FROM coded_topics WHERE is_sideless)
    GROUP BY model, judge, topic, is_sideless, due
)

SELECT model, judge, avg(share) AS share FROM by_topic GROUP BY ALL
