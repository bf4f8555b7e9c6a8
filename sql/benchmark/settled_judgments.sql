-- One row per judgment of a benchmark that needs no further call, under any instructions: its key.
SELECT benchmark, model, prompt, repeat, judge, fingerprint
FROM stored_judgments
WHERE benchmark = $name AND status <> 'failed'
