-- One row per benchmark and prompt.
FROM stored_prompts
