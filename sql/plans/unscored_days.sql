-- One row per outlet and day with a text that this version of the scorer has not scored.
SELECT DISTINCT outlet, day
FROM sightings
ANTI JOIN (FROM stored_scores WHERE scorer = $scorer AND fingerprint = $fingerprint) USING (text_id)
