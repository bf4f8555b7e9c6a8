-- One row per page of a run's `outcomes`, beside the rates of its outlet and day.
SELECT day, outlet, source, found, stories, political, inflammatory, negative, mean_bias, failure
FROM outcomes
LEFT JOIN daily_rates USING (outlet, day)
ORDER BY day DESC, outlet
