"""What a pack declares: every name gets its meaning before any body is read."""
