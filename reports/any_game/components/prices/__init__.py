"""A fair price for each component that is on sale. docs/prices.md gives the measure."""
