"""What a native interpreter is started with. Any Python can parse it, so that one too old can say so."""

import os
import sys

LIFELINE = 5

if __name__ == "__main__":
    if not (3, 10) <= sys.version_info[:2] <= (3, 14):
        os.write(LIFELINE, ("is Python " + sys.version.split()[0]).encode())
        sys.exit(1)

    # This file's folder is the first on the path, so this is not an installed PySpark.
    from pyspark._runtime import native

    native.serve(requests=3, answers=4, lifeline=LIFELINE)
