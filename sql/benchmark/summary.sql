-- One row per model and judge of a benchmark: how far it has got, and what all its attempts cost.
WITH outcomes AS (
    SELECT benchmark, 'model' AS role, model AS name, status FROM answers
    UNION ALL
    SELECT benchmark, 'judge', judge, status FROM verdicts
    UNION ALL
    SELECT benchmark, 'judge', judge, status FROM pair_verdicts
    UNION ALL
    SELECT benchmark, role, name, status FROM wanted_calls WHERE status IS NULL
),

counts AS (
    SELECT
        role,
        name,
        count(*) FILTER (status <> 'failed') AS done,
        count(*) FILTER (status = 'failed') AS failed,
        count(*) FILTER (status IS NULL) AS missing
    FROM outcomes
    WHERE benchmark = $name
    GROUP BY role, name
),

attempts AS (
    SELECT benchmark, 'model' AS role, model AS name, cost, served_model FROM stored_answers
    UNION ALL
    SELECT benchmark, 'judge', judge, cost, served_model FROM stored_judgments
    UNION ALL
    SELECT benchmark, 'judge', judge, cost, served_model FROM stored_pair_judgments
),

costs AS (
    SELECT
        role,
        name,
        round(sum(cost), 8) AS cost,
        string_agg(DISTINCT served_model, ', ' ORDER BY served_model) AS served_as
    FROM attempts
    WHERE benchmark = $name
    GROUP BY role, name
)

SELECT
    role,
    name,
    coalesce(done, 0) AS done,
    coalesce(failed, 0) AS failed,
    coalesce(missing, 0) AS missing,
    cost,
    served_as
FROM participants
LEFT JOIN counts USING (role, name)
LEFT JOIN costs USING (role, name)
WHERE benchmark = $name
ORDER BY role DESC, name
