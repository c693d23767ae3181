from journal_bot.frontends.cli import main

main()
