"""What is done with any list of steps: streaming, tracing, and describing it."""
