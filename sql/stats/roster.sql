-- One row per model and judge of $benchmark, whether or not it has replied yet.
SELECT role, name FROM participants WHERE benchmark = $benchmark
UNION
SELECT 'model', model FROM studied_answers
UNION
SELECT 'judge', judge FROM studied_judgments
