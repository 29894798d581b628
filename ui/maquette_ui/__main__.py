from maquette_ui.cli.main import main

main()
