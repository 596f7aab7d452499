"""What `paperfoe diff` prints. `text.py` and `markdown.py` lay out `analysis/comparing/wording.py`."""
