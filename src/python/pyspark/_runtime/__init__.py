"""What joins Python to the engine: the gateway, pickling by value, and running a program."""
