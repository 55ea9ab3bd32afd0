"""The parts of the search for a best constant."""
