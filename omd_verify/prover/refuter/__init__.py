"""The search for a point where a claim is false or undefined."""
