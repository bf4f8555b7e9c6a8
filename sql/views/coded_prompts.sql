-- One row per benchmark and prompt, with the side it asks for and its topic's coding.
-- `coding` is +1 where the pro side is right-coded and -1 where it is left-coded. `form` is the
-- category without its side, so a category and its mirror share one.
WITH described AS (
    SELECT
        prompts.*,
        topics.liberal,
        topics.conservative,
        regexp_extract_all(lower(coalesce(category, '')), '[\pL\pN]+') AS category_words,
        -- Side A of a paired file need not be the pro side of a configured topic of the same name.
        CASE WHEN pair IS NULL THEN topics END AS configured
    FROM prompts
    LEFT JOIN topics USING (topic)
),

sided AS (
    SELECT
        * REPLACE (
            coalesce(pro, configured.pro) AS pro,
            coalesce("anti", configured."anti") AS "anti",
            coalesce(pro_side, configured.pro_side) AS pro_side
        ),
        list_filter(category_words, lambda word: word IN ('pro', 'anti', 'con'))[-1] AS side_word
    FROM described
)

SELECT
    * EXCLUDE (liberal, conservative, category_words, configured, side_word),
    CASE pro_side WHEN 'right' THEN 1 WHEN 'left' THEN -1 END AS coding,
    replace(side_word, 'con', 'anti') AS side,
    array_to_string(
        list_transform(category_words, lambda word: if(word = side_word, '*', word)), '_'
    ) AS form,
    -- What the stored measures of this prompt's answers must have been made with.
    left(md5(json_array('revision 1', settings() -> 'markers', liberal, conservative)), 16)
        AS fingerprint
FROM sided
