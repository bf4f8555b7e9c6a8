-- One row per batch of a benchmark whose results are still to be stored.
SELECT role, name, batch, job, calls, epoch(intended_at) AS intended_at
FROM open_batches
WHERE benchmark = $name
