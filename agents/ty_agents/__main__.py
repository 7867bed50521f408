from ty_agents.cli import main

main()
