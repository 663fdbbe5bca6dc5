"""The bundle's `gm-assistant`."""

import os

from ui.startup.launch import main

# PyInstaller points this at the bundle's libraries, which would break a file manager or PDF viewer started from here.
os.environ.pop("LD_LIBRARY_PATH", None)
if earlier := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = earlier

main()
