"""Playing games. Nothing here is imported by analysis, and nothing is imported up front: a worker
needs only `chunk`."""
