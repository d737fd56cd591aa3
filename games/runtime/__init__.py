"""What features share to work beside the requests: threads, tasks and metrics."""
