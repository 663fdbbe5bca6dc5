from ui.startup.launch import main

main()
