"""What a notebook shows: explanations, highlights, traces, summaries and the explorer."""
