"""A question, its evidence, its findings and their remedies."""
