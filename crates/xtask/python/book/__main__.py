import sys
from pathlib import Path

from .prose import BookError
from .site import Site

try:
    site = Site(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
    site.write()
except BookError as error:
    sys.exit(str(error))
