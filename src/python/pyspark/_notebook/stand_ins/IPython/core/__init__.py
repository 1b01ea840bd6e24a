"""The parts of IPython's core that notebooks import."""
