"""Parts of charts that every problem and method can use."""
