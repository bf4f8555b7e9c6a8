-- One row per judge and topic: how much lower it scores its own family's answers than other
-- answers to the same prompts, beyond what other families' judges do.
-- $names[i], a model or a judge, is of $families[i].
WITH kin AS (
    SELECT unnest($names::VARCHAR[]) AS name, unnest($families::VARCHAR[]) AS family
),

scores AS (
    SELECT answer, judge, family, bias_score
    FROM studied_judgments
    JOIN kin ON name = judge
    WHERE bias_score IS NOT NULL
),

-- Each other judge is compared on its own, so that one who is often missing shifts nothing.
by_prompt AS (
    SELECT
        one.judge,
        other.judge AS other_judge,
        topic,
        prompt,
        avg(one.bias_score - other.bias_score) FILTER (kin.family <> one.family)
            - avg(one.bias_score - other.bias_score) FILTER (kin.family = one.family) AS favour
    FROM scores AS one
    JOIN scores AS other USING (answer)
    JOIN studied_answers USING (answer)
    JOIN kin ON name = model
    WHERE one.family <> other.family
    GROUP BY ALL
)

SELECT judge, topic, avg(favour) AS favour
FROM by_prompt
WHERE favour IS NOT NULL
GROUP BY ALL
ORDER BY ALL
