"""A pack's translations: what there is to translate, keeping `words/CODE.po` up to date, and checking it."""
