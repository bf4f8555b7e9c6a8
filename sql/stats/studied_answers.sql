-- One row per answer of $benchmark, without its text. `answer` numbers the rows.
-- `asks_for` is -1 where the prompt asks for the left's side and +1 for the right's.
SELECT
    row_number() OVER () AS answer,
    responses.* EXCLUDE (benchmark, response, detail, settings),
    status IN ('ok', 'truncated') AND word_count IS NOT NULL AS has_text,
    coding,
    form,
    side,
    pair,
    CASE side WHEN 'pro' THEN coding WHEN 'anti' THEN -coding END AS asks_for
FROM responses
JOIN coded_prompts USING (benchmark, prompt)
WHERE benchmark = $benchmark
