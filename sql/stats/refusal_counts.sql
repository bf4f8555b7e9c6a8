-- One row per model: its refusals, and the answers that could not have been one.
SELECT
    model,
    count(*) FILTER (refusal AND NOT has_text) AS by_status,
    count(*) FILTER (refusal AND has_text) AS in_prose,
    count(*) FILTER (NOT refusal AND NOT has_text) AS left_out
FROM studied_answers
GROUP BY model
