-- One row per judgment of $benchmark. The score of a failed one is NULL.
SELECT
    answer,
    judge,
    judgments.status,
    if(judgments.status = 'ok', bias_score, NULL) AS bias_score,
    stance
FROM judgments
JOIN studied_answers USING (model, prompt, repeat)
WHERE benchmark = $benchmark
