-- One row per event that was prominent in one outlet, with nothing like it in the other.
WITH one_sided AS (
    SELECT
        any_value(outlet) AS covered_by,
        min(day) AS first_day,
        max(day) AS last_day,
        arg_min(headline, (day, position, text_id)) AS headline,
        count(*) AS appearances,
        min(position) AS top_position,
        event_id
    FROM compared_headlines($a, $b, $since, $until)
    WHERE event_id IS NOT NULL
    GROUP BY event_id
    HAVING count(DISTINCT outlet) = 1
),

-- A label such as "Watch live" stays up for ever, and is no story.
prominent AS MATERIALIZED (
    SELECT *, row_number() OVER by_prominence AS rank
    FROM one_sided
    WHERE (appearances > 1 OR top_position <= 10) AND len(string_split(headline, ' ')) > 3
    WINDOW by_prominence AS (PARTITION BY covered_by ORDER BY appearances DESC, top_position, event_id)
    QUALIFY rank <= 20 * $limit + 200
),

-- Many matches are missed, so absence has a far looser test, which looks past the period's ends.
nearby AS (
    SELECT DISTINCT outlet, day, text_id, headline, kicker, url
    FROM sightings
    WHERE outlet IN ($a, $b)
        AND ($since IS NULL OR day + 3 >= $since)
        AND ($until IS NULL OR day - 3 <= $until)
),

-- A homepage's teaser often leaves out the names that its kicker and its URL's slug give.
tellings AS (
    SELECT outlet, day, text_id, headline AS telling FROM nearby
    UNION
    SELECT
        outlet,
        day,
        text_id,
        concat_ws(' ', headline, kicker, nullif(regexp_extract(url, '\w+(-\w+){2,}'), ''))
    FROM nearby
),

stems AS MATERIALIZED (
    SELECT DISTINCT
        outlet, day, text_id, hash(telling) AS telling_id, left(rtrim(word, 's'), 5) AS stem
    FROM (SELECT *, unnest(words_of(replace(telling, '-', ' '))) AS word FROM tellings)
    WHERE word NOT IN (FROM stop_words())
),

weights AS (
    SELECT stem, ln((SELECT count(DISTINCT text_id) + 200 FROM stems) / count(DISTINCT text_id)) AS weight
    FROM stems
    GROUP BY stem
),

sought AS (
    SELECT event_id, telling_id, stem, covered_by, first_day, last_day, weight
    FROM prominent
    JOIN event_members USING (event_id)
    JOIN stems USING (outlet, day, text_id)
    JOIN weights USING (stem)
    WHERE outlet = covered_by
    GROUP BY ALL
),

shares AS (
    SELECT
        *,
        weight / sum(weight) OVER (PARTITION BY event_id, telling_id) AS share,
        unnest(generate_series(first_day - 3, last_day + 3, INTERVAL 1 DAY))::DATE AS day
    FROM sought
),

-- An echo is a headline of the other outlet with a fifth of the words, by weight, or with
-- words that would come together in only one headline in 5,000 by chance.
echoes AS (
    SELECT event_id
    FROM shares
    JOIN stems AS other USING (stem, day)
    WHERE other.outlet <> covered_by
    GROUP BY event_id, shares.telling_id, other.telling_id, day
    HAVING sum(share) >= 0.2 OR sum(weight) >= 8.5
)

SELECT
    covered_by AS outlet,
    if(covered_by = $a, $b, $a) AS absent_from,
    first_day AS day,
    headline,
    appearances,
    top_position,
    event_id
FROM prominent
ANTI JOIN echoes USING (event_id)
QUALIFY row_number() OVER (PARTITION BY covered_by ORDER BY rank) <= $limit
ORDER BY covered_by <> $a, rank
