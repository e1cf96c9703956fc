"""Built-in strategies. Private to evenhand."""
