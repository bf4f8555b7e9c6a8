-- One row per outlet and day with no up-to-date summary for this version of the scorer.
SELECT outlet, day
FROM held_days
ANTI JOIN (FROM stored_day_summaries WHERE scorer = $scorer AND fingerprint = $fingerprint)
    USING (outlet, day, sighting_rows)
