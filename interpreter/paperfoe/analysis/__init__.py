"""What can be learnt about a bot without a table: proofs, examples, odds, simulation."""
