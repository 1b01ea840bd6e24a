"""What runs on executors: the work on each record, and its tracing."""
