from reenvio.cli.main import main

main()
