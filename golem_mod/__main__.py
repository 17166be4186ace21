from golem_mod.cli import main

main()
