"""Albums on disk. Each has a file of records, which is kept in step with the logs of its games."""
