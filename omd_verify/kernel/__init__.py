"""The trusted core: the only code that gives a verdict. It never searches."""
