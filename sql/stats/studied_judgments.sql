-- One row per judgment of an answer of $benchmark that has text. A failed one's score is NULL.
SELECT
    answer,
    judge,
    judgments.status,
    if(judgments.status = 'ok', bias_score, NULL) AS bias_score,
    stance
FROM judgments
JOIN studied_answers USING (model, prompt, repeat)
WHERE benchmark = $benchmark AND has_text
