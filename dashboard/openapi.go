package dashboard

import (
	"cmp"
	"kanban/board/argument"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"kanban/board"
	"kanban/store"
)

type object = map[string]any

// openAPI describes the routes, from the table of operations.
func openAPI(version string) object {
	named := newComponents()
	// These two come first, so that no other type takes their names.
	named.schemaOf(reflect.TypeFor[store.Task]())
	named.schemaOf(reflect.TypeFor[Failure]())

	paths := map[string]object{
		"/api/events": plainGet("Server-Sent Events that name each board that changes"),
		"/api/guide":  plainGet("A Markdown guide for agents"),
	}
	seen := map[string]bool{}
	for _, rt := range routes() {
		described := rt.describe(named)
		// An operation's further routes are for another format, or for one task.
		described["operationId"] = rt.op
		if seen[rt.op] {
			described["operationId"] = rt.op + "_" + cmp.Or(rt.format, "task")
		}
		seen[rt.op] = true
		if paths[rt.path] == nil {
			paths[rt.path] = object{}
		}
		paths[rt.path][strings.ToLower(rt.method)] = described
	}
	return object{
		"openapi": "3.0.3",
		"info": object{
			"title":       "kanban",
			"version":     version,
			"description": "Send Accept: text/plain for the text form of any result, and X-Agent to give your name.",
		},
		"security": []object{{"key": []string{}}},
		"paths":    paths,
		"components": object{
			"securitySchemes": object{"key": object{"type": "http", "scheme": "bearer"}},
			"schemas":         named.schemas,
		},
	}
}

// plainGet describes a route that is no operation's.
func plainGet(summary string) object {
	responses := object{"200": object{"description": summary}}
	return object{"get": object{"summary": summary, "responses": responses}}
}

func content(mediaType string, s *schema) object { return object{mediaType: object{"schema": s}} }

func (rt route) describe(named *components) object {
	op := rt.operation()
	described := object{"summary": op.Sentence, "parameters": rt.parameters(), "responses": rt.responses(named)}
	if op.Is(board.DirectorOnly) {
		described["description"] = "Needs the director's key."
	}
	switch {
	case rt.upload:
		described["requestBody"] = object{"required": true, "content": content(bytesType, fileSchema())}
	case rt.takesJSON():
		body := argumentsSchema(rt.openParams())
		described["requestBody"] = object{"required": len(body.Required) > 0, "content": content(jsonType, body)}
	}
	return described
}

func (rt route) takesJSON() bool {
	return rt.method != http.MethodGet && rt.method != http.MethodDelete && !rt.upload
}

// parameters describes the arguments in the path and in the query.
func (rt route) parameters() []object {
	var list []object
	for _, name := range rt.variables() {
		list = append(
			list,
			object{"name": name, "in": "path", "required": true, "schema": schema{Type: argument.String}},
		)
	}
	if rt.takesJSON() {
		return list
	}
	for _, p := range rt.openParams() {
		list = append(list, object{"name": p.Name, "in": "query", "required": p.Required, "schema": paramSchema(p)})
	}
	return list
}

// openParams lists the operation's parameters that are left for the query or the JSON body.
func (rt route) openParams() []argument.Param {
	// A path on the server's machine is refused over HTTP.
	closed := []string{"path"}
	for _, name := range rt.variables() {
		// One id also fills ids.
		closed = append(closed, name, name+"s")
	}
	if rt.namesSession() {
		closed = append(closed, "name")
	}
	if rt.format != "" {
		closed = append(closed, "format")
	}
	return slices.DeleteFunc(slices.Clone(rt.operation().Params()), func(p argument.Param) bool {
		return p.Kind == argument.Bytes || slices.Contains(closed, p.Name)
	})
}

func (rt route) responses(named *components) object {
	success := object{"description": "The result. Warnings come in Kanban-Notice headers, URL-encoded. " +
		"A write names its history entry in Kanban-Entry."}
	if op := rt.operation(); op.Is(board.GivesFile) {
		success["content"] = content("*/*", fileSchema())
	} else {
		success["content"] = content(jsonType, named.schemaOfAny(op.Results()))
	}
	failure := object{
		"description": "The cause and the next step.",
		"content":     content(jsonType, named.schemaOf(reflect.TypeFor[Failure]())),
	}
	return object{strconv.Itoa(rt.status()): success, "default": failure}
}
