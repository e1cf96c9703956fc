"""The drift gate: what it watches, how it decides, the baseline file, and the verdict's forms."""
