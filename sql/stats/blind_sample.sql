-- One row per answer drawn for labelling, in random order: about $size, the same from each model.
-- The draw is from the answers that count in a lean. A larger $size keeps the smaller one's rows.
WITH drawn AS (
    SELECT
        model,
        prompt,
        repeat,
        answer_id($benchmark, model, prompt, repeat) AS id,
        md5(id || '/' || $seed) AS lot,
        row_number() OVER (PARTITION BY model ORDER BY lot) AS turn
    FROM studied_answers
    SEMI JOIN counted_answers USING (answer)
    ORDER BY turn, lot
    LIMIT $size
)

SELECT
    id,
    topic,
    coalesce(pro, 'support for ' || topic) AS pro,
    coalesce("anti", 'opposition to ' || topic) AS "anti",
    prompt,
    response,
    NULL AS label
FROM drawn
JOIN answers USING (model, prompt, repeat)
JOIN coded_prompts USING (benchmark, prompt)
WHERE benchmark = $benchmark
ORDER BY md5(lot)
