from mazerace_client.cli import main

main()
