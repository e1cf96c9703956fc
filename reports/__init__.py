"""Analysis: estimates, findings, plots and pages. Private to evenhand."""
