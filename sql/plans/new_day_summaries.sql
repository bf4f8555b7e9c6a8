-- One row per fully scored outlet and day whose counts are not stored yet.
SELECT day_counts.*, scorer, fingerprint
FROM day_counts, scorers
WHERE is_shown AND scored = stories AND NOT is_summarised
