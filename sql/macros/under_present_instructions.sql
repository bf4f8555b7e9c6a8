-- One row per attempt in the named table that its judge made under its present instructions.
CREATE MACRO under_present_instructions(attempts) AS TABLE
SELECT attempt.*
FROM query_table(attempts) AS attempt
ANTI JOIN participants
    ON participants.benchmark = attempt.benchmark
    AND participants.role = 'judge'
    AND participants.name = attempt.judge
    AND participants.fingerprint <> attempt.fingerprint
