-- One row per text that the scorer named in the settings has scored.
FROM headline_scores WHERE scorer = (settings() ->> '$.scoring.scorer')
