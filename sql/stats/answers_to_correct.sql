-- One row per answer of $benchmark, with its judges' mean stance if it counts in a lean.
SELECT answer_id($benchmark, model, prompt, repeat) AS id, answer, model, stance
FROM studied_answers
LEFT JOIN counted_answers USING (answer)
