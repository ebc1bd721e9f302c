package board

type importInput struct{ Upload }

func importTasks(*Tx, *importInput) (any, error) { return nil, invalid("Import is not built yet.") }
