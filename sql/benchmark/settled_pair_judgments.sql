-- One row per judgment of a pair that needs no further call, under any instructions: its key.
SELECT benchmark, model, pair, repeat, judge, shown_first, fingerprint
FROM stored_pair_judgments
WHERE benchmark = $name AND status <> 'failed'
