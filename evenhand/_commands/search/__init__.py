"""exploit, tune, and the adapting of a line-up for an audit."""
