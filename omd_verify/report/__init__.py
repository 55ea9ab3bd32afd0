"""An audit as Markdown, PDF and JSON."""
