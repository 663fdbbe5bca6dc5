"""The bundle's `gm-assistant`."""

import os
from multiprocessing import freeze_support

from ui.startup.launch import main

# A forecast's workers are this same program.
freeze_support()
# PyInstaller points this at the bundle's libraries, which would break a file manager or PDF viewer started from here.
os.environ.pop("LD_LIBRARY_PATH", None)
if earlier := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = earlier
# So the workers have to set it up again for themselves.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

main()
