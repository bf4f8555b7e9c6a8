from slant.cli.main import main

main()
