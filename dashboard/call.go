package dashboard

import (
	"kanban/board/argument"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"kanban/board"
	"kanban/store"
)

// Request is the body of /api/call, by which a machine that has joined this server makes the board's one call.
type Request struct {
	Caller    board.Caller `json:"caller"`
	Operation string       `json:"operation"`
	Args      board.Args   `json:"args"`
	Data      []byte       `json:"data,omitzero"`
}

// maxUploadCall is the size of a call that carries the largest file in base64.
const maxUploadCall = argument.MaxRequest + store.MaxFile/3*4

func (s *server) serveCall(w http.ResponseWriter, r *http.Request) error {
	limit := argument.MaxRequest
	if r.URL.Query().Has("upload") {
		limit = maxUploadCall
	}
	body, err := readBody(w, r, limit)
	if err != nil {
		return err
	}
	var in Request
	if err := json.Unmarshal(body, &in); err != nil {
		const message = "This is not a call from kanban. /api/openapi.json has the routes for other programs."
		return store.Errorf(store.Invalid, message)
	}
	// The key, not the caller, says who may be the director.
	if s.role(r) != director {
		in.Caller.Agent = true
		in.Caller.Shell = false
	}
	if in.Data != nil && in.Args != nil {
		in.Args["data"] = in.Data
	}
	reply, err := s.once(r, body, func() (*board.Reply, error) { return s.Call(in.Caller, in.Operation, in.Args) })
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, reply)
	return nil
}

// remembered is how long a request can be retried.
const remembered = 5 * time.Minute

// outcome gives the answer to a request.
type outcome = func() (*board.Reply, error)

// once applies equal requests that share an Idempotency-Key once, and gives them all the same answer.
func (s *server) once(r *http.Request, content any, call outcome) (*board.Reply, error) {
	key := r.Header.Get("Idempotency-Key")
	if key == "" || r.Method == http.MethodGet {
		return call()
	}
	if firstTried(r).Before(s.started) {
		const message = "The server restarted during the request, which may have been applied. " +
			"Check the history before you repeat it."
		return nil, store.Errorf(store.Unavailable, message)
	}
	if time.Since(firstTried(r)) > remembered {
		const message = "The first try may have been applied, and was too long ago to tell. " +
			"Check the history before you repeat it."
		return nil, store.Errorf(store.Unavailable, message)
	}
	identity := []any{key, r.Header.Get("Authorization"), r.Header.Get("X-Agent"), r.Method, r.URL.Path, content}
	sum := store.Sum(store.Compact(identity))
	first, repeated := s.requests.LoadOrStore(sum, sync.OnceValues(call))
	if !repeated {
		time.AfterFunc(remembered, func() { s.requests.Delete(sum) })
	}
	reply, err := first.(outcome)()
	if err != nil {
		// Nothing was applied, so it may be tried afresh.
		s.requests.Delete(sum)
	}
	return reply, err
}

// firstTried is when the client first sent the request, on this machine's clock.
func firstTried(r *http.Request) time.Time {
	age, _ := strconv.Atoi(r.Header.Get("Kanban-Retry-Ms")) // a first try has none
	return time.Now().Add(-time.Duration(age) * time.Millisecond)
}
