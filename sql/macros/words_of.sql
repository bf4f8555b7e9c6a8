-- One list: a text's words in lower case, with '|' for any punctuation that ends a phrase.
-- Quotes, possessives and the stops in U.S. are house style, and are dropped.
CREATE MACRO words_of(text) AS
lower(nfc_normalize(text))
    .replace('’', '''')
    .regexp_replace('''s\b', '', 'g')
    .regexp_replace('\b([a-z])\.([a-z])\b\.?', '\1\2', 'g')
    .regexp_replace('[:;!?()\[\]—–…\n]|[.,](?:[^\d]|$)|\s-\s', ' | \0', 'g')
    .regexp_extract_all('\d+(?:[.,]\d+)+\pL*|[\pL\pM\pN]+(?:[''-][\pL\pM\pN]+)*|\|')
