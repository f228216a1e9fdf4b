"""A static site generator for catalogs of research papers.

No Python name is public: the interface is the command line. `pipeline.py` is the place to start.
"""

import os

# A threaded BLAS adds numbers in an order that depends on the core count, which would change the
# site's bytes. Cores are used through processes instead. This must run before numpy is imported.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_library] = "1"
