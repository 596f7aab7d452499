"""Bot sheets and cards on paper."""
