-- One row per answer of $benchmark that has text and no measures under the present settings.
SELECT benchmark, model, prompt, repeat, fingerprint, topic, response
FROM answers
JOIN coded_prompts USING (benchmark, prompt)
ANTI JOIN stored_measures USING (benchmark, model, prompt, repeat, fingerprint)
WHERE benchmark = $benchmark AND status IN ('ok', 'truncated')
