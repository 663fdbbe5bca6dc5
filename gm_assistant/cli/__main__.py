from gm_assistant.cli.main import main

main()
