"""A quick survey of the time that each feature takes."""
