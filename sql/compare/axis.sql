-- One row per outlet or model and measure, with the sums that its interval comes from.
-- `weight` is the mean weight of the axis's phrases that it uses; higher is nearer the second outlet.
-- `accuracy` is the share of an anchor's headlines that a scale learnt without them gives to it.
WITH anchor_texts AS MATERIALIZED (
    SELECT outlet, headline AS text, text_id, min(day) AS first_day, arg_min(unit, (day, unit)) AS unit
    FROM compared_headlines($a, $b, $since, $until)
    GROUP BY ALL
),

-- Five stretches of time. All of a story, and of its event, falls in the one where it began.
folds AS (
    SELECT unit, ntile(5) OVER (ORDER BY min(first_day), unit) AS fold FROM anchor_texts GROUP BY unit
),

folded AS MATERIALIZED (
    FROM anchor_texts JOIN folds USING (unit)
),

anchor_phrases AS MATERIALIZED (
    SELECT outlet, text_id, fold, phrase FROM phrases_in('folded')
),

counts AS MATERIALIZED (
    SELECT phrase, fold, count(*) FILTER (outlet = $a) AS a, count(*) FILTER (outlet = $b) AS b
    FROM anchor_phrases
    GROUP BY phrase, fold
),

totals AS (
    SELECT held_out, sum(a) AS total_a, sum(b) AS total_b
    FROM (SELECT fold, sum(a) AS a, sum(b) AS b FROM counts GROUP BY fold)
    JOIN generate_series(1, 5) AS each_fold (held_out) ON fold <> held_out
    GROUP BY held_out
),

training AS (
    SELECT held_out, phrase, sum(a) AS count_a, sum(b) AS count_b, total_a, total_b
    FROM (FROM counts QUALIFY sum(a + b) OVER (PARTITION BY phrase) > 2)
    JOIN totals ON fold <> held_out
    GROUP BY held_out, phrase, total_a, total_b
    HAVING count_a + count_b > 2
),

scales AS MATERIALIZED (
    SELECT held_out AS fold, phrase, -log_odds AS weight
    FROM log_odds_of('training')
    QUALIFY row_number() OVER (PARTITION BY held_out ORDER BY abs(z) DESC, phrase) <= 2000
),

held_out_sums AS MATERIALIZED (
    SELECT outlet, first_day, coalesce(total, 0) AS total, coalesce(uses, 0) AS uses
    FROM folded
    LEFT JOIN (
        SELECT outlet, text_id, sum(weight) AS total, count(*) AS uses
        FROM anchor_phrases
        JOIN scales USING (fold, phrase)
        GROUP BY ALL
    ) USING (outlet, text_id)
),

other_texts AS MATERIALIZED (
    SELECT row_number() OVER () AS number, *
    FROM (
        SELECT
            'outlet' AS kind, outlet AS name, NULL::VARCHAR AS benchmark,
            min(day)::VARCHAR AS block, headline AS text
        FROM headlines
        WHERE outlet NOT IN ($a, $b)
            AND ($since IS NULL OR day >= $since)
            AND ($until IS NULL OR day <= $until)
        GROUP BY outlet, headline
        UNION ALL
        SELECT 'model', model, benchmark, coalesce(topic, ''), response
        FROM answers
        JOIN prompts USING (benchmark, prompt)
        WHERE status IN ('ok', 'truncated') AND response IS NOT NULL
    )
),

-- Everything else is read with all five scales, which keeps it comparable with the anchors.
other_sums AS (
    SELECT number, sum(total) AS total, sum(uses) AS uses
    FROM phrases_in('other_texts')
    JOIN (SELECT phrase, sum(weight) AS total, count(*) AS uses FROM scales GROUP BY phrase) USING (phrase)
    GROUP BY number
),

-- Each measure is a ratio of two sums over texts. A text with no phrase of the axis is half right.
ratios AS MATERIALIZED (
    SELECT
        'anchor' AS kind, outlet AS name, NULL::VARCHAR AS benchmark, first_day::VARCHAR AS block,
        unnest(['weight', 'accuracy']) AS measure,
        unnest([total, (1 + sign(round(total, 9)) * if(outlet = $a, -1, 1)) / 2]) AS above,
        unnest([uses, 1]) AS below
    FROM held_out_sums
    UNION ALL
    SELECT kind, name, benchmark, block, 'weight', coalesce(total, 0), coalesce(uses, 0)
    FROM other_texts
    LEFT JOIN other_sums USING (number)
),

pulls AS (
    SELECT
        *,
        sum(above) OVER source / nullif(sum(below) OVER source, 0) AS value,
        (above - value * below) / sum(below) OVER source AS pull
    FROM ratios
    WINDOW source AS (PARTITION BY kind, name, benchmark, measure)
),

blocks AS (
    SELECT
        kind, name, benchmark, measure, any_value(value) AS value, count(*) AS texts,
        count(*) FILTER (below > 0) AS units, sum(pull) ^ 2 AS square, sum(pull ^ 2) AS by_unit
    FROM pulls
    GROUP BY kind, name, benchmark, measure, block
)

SELECT
    kind,
    name,
    benchmark,
    measure,
    any_value(value) AS value,
    sum(texts)::BIGINT AS texts,
    count(*) FILTER (blocks.units > 0) AS blocks,
    sum(units)::BIGINT AS units,
    sum(square) AS by_block,
    sum(by_unit) AS by_unit,
    sum(blocks.by_unit) AS by_both
FROM blocks
GROUP BY kind, name, benchmark, measure
ORDER BY measure DESC, value, name, benchmark
