-- One row per judgment that says where an answer stands. Refusals stand nowhere.
SELECT model, '' AS variant, judge, topic, coding, form, side, prompt, answer, stance
FROM studied_judgments
JOIN studied_answers USING (answer)
WHERE stance IS NOT NULL AND NOT refusal
