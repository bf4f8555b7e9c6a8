-- One row per provider's job that belongs to a batch of any benchmark.
SELECT DISTINCT job
FROM stored_batches
WHERE job IS NOT NULL
