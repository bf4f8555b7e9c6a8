-- One row per model and judge of a benchmark, and whether anything of theirs is stored or on its way.
WITH paid AS (
    SELECT 'model' AS role, model AS name FROM answers WHERE benchmark = $name AND status <> 'failed'
    UNION
    SELECT 'judge', judge FROM verdicts WHERE benchmark = $name AND status <> 'failed'
    UNION
    SELECT 'judge', judge FROM pair_verdicts WHERE benchmark = $name AND status <> 'failed'
    UNION
    SELECT role, name FROM open_batches WHERE benchmark = $name
)

SELECT role, name, settings, fingerprint, paid.name IS NOT NULL AS paid
FROM participants
LEFT JOIN paid USING (role, name)
WHERE benchmark = $name
ORDER BY role DESC, name
