"""`python -m paperfoe`"""

from paperfoe.cli.main import main

if __name__ == "__main__":
    main(prog_name="paperfoe")
