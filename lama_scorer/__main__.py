from lama_scorer.cli import main

main()
