-- One row per answer in $answers, with the corrected stance that $stances holds in its place.
SELECT model, '' AS variant, 'labels' AS judge, topic, coding, form, side, prompt, stance
FROM (SELECT unnest($answers::BIGINT[]) AS answer, unnest($stances::DOUBLE[]) AS stance)
JOIN studied_answers USING (answer)
