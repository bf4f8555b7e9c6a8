-- One row per batch that a provider may hold and whose results are not stored yet.
SELECT
    benchmark,
    batch,
    role,
    name,
    max(job) AS job,
    max(calls) AS calls,
    min(recorded_at) AS intended_at
FROM stored_batches
GROUP BY benchmark, batch, role, name
HAVING NOT bool_or(state = 'closed')
