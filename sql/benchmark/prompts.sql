-- One row per prompt of a benchmark, in the order of its file.
SELECT prompt, topic, category, pro, "anti", pro_side, pair
FROM prompts
WHERE benchmark = $name
ORDER BY position
