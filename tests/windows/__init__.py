"""The program on Windows Python, under Wine: `python -m tests.windows [PYTEST ARGUMENTS]`.

It needs Linux with wine, wine64, binutils, micromamba and network namespaces. The first run downloads
Python and the libraries into the user's cache folder, or into DURNIUS_WINE_CACHE.
"""
