"""The sections of a run's report, made from its folder alone."""
