"""The older home of `IPython.display`."""
