package board

type exportInput struct {
	Format string `json:"format" help:"md (default), json or csv"`
}

func export(*Tx, *exportInput) (any, error) { return nil, invalid("Export is not built yet.") }
