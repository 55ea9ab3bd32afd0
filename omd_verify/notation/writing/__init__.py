"""From terms to text, LaTeX and Typst: one layout, and three styles that spell it."""
