-- One row per phrase that marks one of two outlets, the most telling first. Positive is the first.
WITH texts AS (
    -- A story counts once, however long it stays up and however often it is reworded.
    SELECT DISTINCT outlet, arg_min(headline, (day, text_id)) AS text
    FROM compared_headlines($a, $b, $since, $until)
    GROUP BY outlet, story_id
),

counts AS (
    SELECT
        phrase,
        count(*) FILTER (outlet = $a) AS count_a,
        count(*) FILTER (outlet = $b) AS count_b,
        sum(count_a) OVER () AS total_a,
        sum(count_b) OVER () AS total_b
    FROM phrases_in('texts')
    GROUP BY phrase
),

leading_phrases AS MATERIALIZED (
    SELECT if(z > 0, $a, $b) AS outlet, phrase, count_a, count_b, log_odds, z
    FROM log_odds_of('counts')
    WHERE count_a + count_b > 1 AND z <> 0
    QUALIFY row_number() OVER (PARTITION BY z > 0 ORDER BY abs(z) DESC, phrase) <= 6 * $limit + 50
),

-- What a phrase contains, such as "white" and "house" in "white house".
parts AS (
    SELECT
        outlet,
        count_a + count_b AS uses,
        unnest([
            words[1], words[-1], array_to_string(words[:-2], ' '), array_to_string(words[2:], ' '),
            words[-2]
        ]) AS part
    FROM (SELECT *, string_split(phrase, ' ') AS words FROM leading_phrases)
    WHERE len(words) > 1
)

-- A phrase that is mostly part of a longer one says nothing more.
SELECT *
FROM leading_phrases AS shorter
ANTI JOIN parts
    ON parts.outlet = shorter.outlet AND part = phrase AND uses >= 0.7 * (count_a + count_b)
QUALIFY row_number() OVER (PARTITION BY outlet ORDER BY abs(z) DESC, phrase) <= $limit
ORDER BY outlet <> $a, abs(z) DESC, phrase
