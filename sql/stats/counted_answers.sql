-- One row per answer that counts in its model's lean. $models[i] is scored by $judges[i].
SELECT answer, avg(stance) AS stance
FROM with_mirrors('stances')
JOIN (SELECT unnest($models::VARCHAR[]) AS model, unnest($judges::VARCHAR[]) AS judge) AS panels
    USING (model, judge)
WHERE coding IS NOT NULL
GROUP BY answer
