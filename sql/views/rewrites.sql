-- One row per change in a story's wording from one scrape to the next, with both scores.
WITH wordings AS (
    SELECT
        outlet, story_id, url, day, scraped_at, headline, text_id,
        lag(headline) OVER by_story AS old_headline,
        lag(text_id) OVER by_story AS old_text_id,
        lag(scraped_at) OVER by_story AS old_scraped_at,
        lag(day) OVER by_story AS old_day
    FROM (
        -- A table can list one story twice for a day. That is no change over time.
        FROM sightings
        WHERE url IS NOT NULL
        QUALIFY row_number() OVER (
            PARTITION BY outlet, story_id, day, scraped_at ORDER BY position, text_id
        ) = 1
    )
    WINDOW by_story AS (PARTITION BY outlet, story_id ORDER BY day, scraped_at)
)

SELECT
    outlet,
    url,
    old_day,
    day AS new_day,
    old_scraped_at,
    scraped_at AS new_scraped_at,
    old_headline,
    wordings.headline AS new_headline,
    earlier.bias AS old_bias,
    later.bias AS new_bias,
    later.bias - earlier.bias AS bias_change,
    earlier.political AS old_political,
    later.political AS new_political,
    earlier.inflammatory AS old_inflammatory,
    later.inflammatory AS new_inflammatory,
    earlier.negative AS old_negative,
    later.negative AS new_negative,
    story_id
FROM wordings
LEFT JOIN shown_scores AS earlier ON earlier.text_id = wordings.old_text_id
LEFT JOIN shown_scores AS later ON later.text_id = wordings.text_id
-- A feed and a homepage often differ in capitals and quotation marks alone.
WHERE lower(translate(old_headline, '‘’“”', '''''""'))
    <> lower(translate(wordings.headline, '‘’“”', '''''""'))
