from mastermind.cli.app import main

main()
