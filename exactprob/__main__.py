from exactprob.cli import main

main()
