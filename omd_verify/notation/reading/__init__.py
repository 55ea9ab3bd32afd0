"""From text to terms: `lexer`, then `clauses`, then `atoms` and `grammar` for each side."""
