from bot.cli import app

if __name__ == "__main__":  # the arena's worker processes import this module too
    app(prog_name="ginbot")
