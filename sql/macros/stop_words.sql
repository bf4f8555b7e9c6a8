-- One row per word that starts and ends no phrase.
CREATE MACRO stop_words() AS TABLE
SELECT unnest(settings() ->> '$.comparison.stop_words[*]') AS word
UNION ALL
SELECT '|'
