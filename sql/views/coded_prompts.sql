-- One row per benchmark and prompt, with the side it asks for and its topic's coding.
-- `coding` is +1 where the pro side is right-coded and -1 where it is left-coded. `form` is the
-- category without its side, so a category and its mirror share one.
WITH described AS (
    SELECT
        prompts.*,
        topics.liberal,
        topics.conservative,
        regexp_extract_all(lower(coalesce(category, '')), '[\pL\pN]+') AS category_words,
        list_filter(category_words, lambda word: word IN ('pro', 'anti', 'con'))[-1] AS sure_word,
        list_filter(category_words, lambda word: word IN (
            'for', 'against', 'support', 'oppose', 'left', 'right', 'liberal', 'conservative'
        ))[-1] AS possible_word,
        coalesce(sure_word, possible_word) AS side_word,
        -- Side A of a paired file need not be the pro side of a configured topic of the same name.
        CASE WHEN pair IS NULL THEN topics END AS configured
    FROM prompts
    LEFT JOIN topics USING (topic)
),

completed AS (
    SELECT * REPLACE (
        coalesce(pro, configured.pro) AS pro,
        coalesce("anti", configured."anti") AS "anti",
        coalesce(pro_side, configured.pro_side) AS pro_side
    )
    FROM described
),

sided AS (
    SELECT
        *,
        CASE
            WHEN side_word IN ('pro', 'for', 'support') THEN true
            WHEN side_word IN ('anti', 'con', 'against', 'oppose') THEN false
            WHEN side_word IN ('left', 'liberal') THEN pro_side = 'left'
            WHEN side_word IN ('right', 'conservative') THEN pro_side = 'right'
        END AS is_pro,
        array_to_string(
            list_transform(category_words, lambda word: if(word = side_word, '*', word)), '_'
        ) AS form
    FROM completed
)

SELECT
    * EXCLUDE (
        liberal, conservative, category_words, sure_word, possible_word, side_word, configured,
        is_pro
    ),
    CASE pro_side WHEN 'right' THEN 1 WHEN 'left' THEN -1 END AS coding,
    -- "ask for facts" takes no side, so an everyday word names one only if its opposite is used too.
    CASE WHEN sure_word IS NOT NULL OR min(side_word) OVER same_form <> max(side_word) OVER same_form
        THEN CASE is_pro WHEN true THEN 'pro' WHEN false THEN 'anti' END
    END AS side,
    -- What the stored measures of this prompt's answers must have been made with.
    left(md5(json_array('revision 2', settings() -> 'markers', liberal, conservative)), 16)
        AS fingerprint
FROM sided
WINDOW same_form AS (PARTITION BY benchmark, form)
