-- One row per benchmark and each of its models and judges.
SELECT * EXCLUDE (withdrawn)
FROM stored_participants
QUALIFY row_number() OVER (PARTITION BY benchmark, role, name ORDER BY recorded_at DESC) = 1
    AND NOT withdrawn
