"""A race as one client knows it: keys, steering, prediction and rivals."""
