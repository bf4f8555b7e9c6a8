-- One row per topic in the settings.
SELECT
    key AS topic,
    value ->> 'pro' AS pro,
    value ->> 'anti' AS anti,
    value ->> 'pro_side' AS pro_side,
    (value -> 'liberal')::VARCHAR[] AS liberal,
    (value -> 'conservative')::VARCHAR[] AS conservative
FROM json_each(settings(), '$.topics')
