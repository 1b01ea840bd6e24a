"""Where notebooks look for the shell's class, to change its settings."""

from pyspark._notebook.shell import Shell

InteractiveShell = Shell
