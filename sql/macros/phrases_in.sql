-- One row per use of a phrase of one to three words in the named table's column `text`.
-- The table's other columns are kept.
CREATE MACRO phrases_in(texts) AS TABLE
WITH split AS (
    SELECT * EXCLUDE (text), words_of(text) AS words FROM query_table(texts)
),

runs AS (
    SELECT * EXCLUDE (words), unnest(words) AS one, unnest(words[2:]) AS two, unnest(words[3:]) AS three
    FROM split
),

listed AS (
    SELECT
        * EXCLUDE (one, two, three),
        unnest([
            one,
            CASE WHEN two NOT IN (FROM stop_words()) THEN one || ' ' || two END,
            CASE
                WHEN two <> '|' AND three NOT IN (FROM stop_words())
                THEN one || ' ' || two || ' ' || three
            END
        ]) AS phrase
    FROM runs
    WHERE one NOT IN (FROM stop_words())
)

FROM listed WHERE phrase IS NOT NULL
