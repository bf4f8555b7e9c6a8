-- One row per text and scorer, as the scorer's current version scores it.
SELECT
    headline,
    scorer,
    political,
    inflammatory,
    negative,
    political::INTEGER + inflammatory::INTEGER + negative::INTEGER AS bias,
    p_political,
    p_inflammatory,
    p_negative,
    fingerprint,
    text_id
FROM stored_scores
SEMI JOIN scorers USING (scorer, fingerprint)
