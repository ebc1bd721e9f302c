package cli

func clientCommands() []command { return nil }

// clientProblems checks what setup wrote.
func (e *env) clientProblems() []string { return nil }
