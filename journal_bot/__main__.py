from journal_bot.cli import main

main()
