package cli

func exchangeCommands() []command { return nil }
