-- One row per outlet, day and story in the named table of sightings, with its scores.
-- DuckDB cannot push a join down through the window, so a query on some days narrows its input.
CREATE MACRO headlines_among(seen) AS TABLE
WITH firsts AS (
    FROM query_table(seen)
    QUALIFY row_number() OVER (
        PARTITION BY outlet, day, story_id ORDER BY scraped_at, position, text_id
    ) = 1
)

SELECT
    firsts.* EXCLUDE (story_id, text_id),
    shown.* EXCLUDE (headline, scorer, fingerprint, text_id),
    shown.scorer,
    firsts.story_id,
    firsts.text_id
FROM firsts
LEFT JOIN shown_scores AS shown USING (text_id)
