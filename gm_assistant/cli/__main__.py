from multiprocessing import freeze_support

from gm_assistant.cli.main import main

# In the bundle, a forecast's workers are this same program.
freeze_support()
main()
