-- One number that orders headlines by bias, and those of equal bias by how sure the scorer is.
CREATE MACRO strength(bias, p_political, p_inflammatory, p_negative) AS
bias + coalesce(p_political * p_inflammatory * p_negative, 0)
