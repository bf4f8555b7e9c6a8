-- One row per scorer that has run, with the fingerprint that it last ran with.
SELECT
    scorer,
    arg_max(fingerprint, adopted_at) AS fingerprint,
    scorer = (settings() ->> '$.scoring.scorer') AS is_shown
FROM stored_scorer_versions
GROUP BY scorer
