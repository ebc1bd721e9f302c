package board

import (
	"errors"
	"kanban/board/argument"
	"reflect"
	"sync"

	"kanban/board/text"
	"kanban/store"
)

// Service answers calls from one home. It is safe for concurrent use.
type Service struct {
	Home *store.Home
	// Changed, if set, is called after each write.
	Changed func()
	// AroundClaim, if set, syncs a shared board before a claim and again once it is claimed. It fails if the team
	// cannot have heard.
	AroundClaim func(session string, claimed bool) error
	// Progress, if set, is told of each step of an import.
	Progress func(step string)

	indexes sync.Map // of the boards that have no cache, by session
}

// Args are an operation's arguments as a front end got them: flags, a query string or a model's JSON.
// Besides its own, every operation takes session, agent and page.
type Args map[string]any

// Call is the one way into the table. Service.Call is one; a server on another machine can be another.
type Call func(caller Caller, operation string, args Args) (*Reply, error)

// gatherer is an input that needs something from outside, such as git. It fetches that before the lock is
// taken, so that the operation itself is a pure change that can be run again.
type gatherer interface {
	gather(tx *Tx) error
}

// aboutTask is an input that names a task, whose id may name its session too.
type aboutTask interface {
	taskID() string
}

// commonInput is what every operation takes besides its own arguments.
type commonInput struct {
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Page    int    `json:"page"`
}

// Call runs one operation. A failure is a *store.Error, and has changed nothing.
func (s *Service) Call(caller Caller, operation string, args Args) (*Reply, error) {
	const (
		retries    = 5
		maxMessage = 2000
	)
	reply, err := s.try(caller, operation, args)
	for retry := 0; callsForRetry(err) && retry < retries; retry++ {
		reply, err = s.try(caller, operation, args)
	}
	if err != nil {
		failure := store.AsError(err)
		failure.Message = text.Clip(text.OneLine(failure.Message), maxMessage)
		return nil, failure
	}
	return reply, nil
}

// callsForRetry is true if the session was renamed after it was chosen, or its file saved while it was read.
func callsForRetry(err error) bool {
	return errors.Is(err, store.ErrNoSession) || errors.Is(err, store.ErrOvertaken)
}

func (s *Service) try(caller Caller, operation string, args Args) (*Reply, error) {
	defer s.Home.Reading()()
	op, err := Lookup(operation)
	if err != nil {
		return nil, err
	}
	common, input, err := decodeCall(op, args)
	if err != nil {
		return nil, err
	}
	id := ""
	if about, ok := input.(aboutTask); ok {
		id = about.taskID()
	}
	tx, err := s.begin(caller, op, common, id)
	if err != nil {
		return nil, err
	}
	from := tx.place.session
	result, err := tx.run(input)
	if err != nil {
		return nil, withNews(tx, err)
	}
	if !op.Is(Unheard) {
		tx.out.Notices = append(hear(tx), tx.out.Notices...)
	}
	// It goes on record where the caller's next undo will meet it, unless it changed a board after all.
	if op.Is(Final) && !tx.effects.logged {
		s.Home.Log(s.Home.Named(from), newEntry(tx, nil))
	}
	if op.Is(Write) && s.Changed != nil {
		s.Changed()
	}
	return newReply(tx, result), nil
}

func decodeCall(op Operation, args Args) (common commonInput, input any, err error) {
	if err := argument.CheckRequest(args); err != nil {
		return common, nil, err
	}
	own := op.withGiven(args)
	shared := Args{}
	for _, p := range argument.Params(reflect.TypeOf(common)) {
		shared[p.Name] = own[p.Name]
		delete(own, p.Name)
	}
	pointer := reflect.New(op.input)
	err = errors.Join(argument.Decode(shared, reflect.ValueOf(&common).Elem()), argument.Decode(own, pointer.Elem()))
	return common, pointer.Interface(), err
}

// begin settles who is calling, that they may, and in which session. id is the task that the call is about, if any.
func (s *Service) begin(caller Caller, op Operation, common commonInput, id string) (*Tx, error) {
	config, err := s.Home.Config()
	if err != nil {
		return nil, err
	}
	who, err := identify(caller, common.Agent, config)
	if err != nil {
		return nil, err
	}
	tx := &Tx{
		service:   s,
		home:      s.Home,
		config:    config,
		op:        op,
		caller:    who,
		now:       caller.clock(),
		out:       &output{Writer: text.Writer{Style: caller.Style, Page: max(common.Page, 1)}},
		attention: newAttention(),
		used:      new([]*store.Draft),
		ended:     map[string]bool{},
	}
	if op.Is(DirectorOnly) && who.Agent {
		return nil, askDirector(tx, "do this ("+tx.out.Call(op.Name)+")")
	}
	return tx, locate(tx, common.Session, id)
}

// run gives the operation what its traits ask for: nothing, the board, or a draft under the session's lock.
func (tx *Tx) run(input any) (result any, err error) {
	defer func() {
		// The blanks that stand for unread tasks may even have made it panic.
		if tx.overtaken() && !tx.effects.saved {
			_ = recover()
			err = store.ErrOvertaken
		}
	}()
	if g, ok := input.(gatherer); ok {
		if err := g.gather(tx); err != nil {
			return nil, err
		}
	}
	switch {
	case tx.op.Is(Spanning):
		return tx.op.run(tx, input)
	case tx.op.Is(Write):
		err = tx.write(func() (err error) {
			result, err = tx.op.run(tx, input)
			return err
		})
		return result, err
	default:
		if err := tx.load(); err != nil {
			return nil, err
		}
		return tx.op.run(tx, input)
	}
}
