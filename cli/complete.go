package cli

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board"
	"kanban/store"
)

// The scripts pass the words after a "--" to a hidden command, so completing a line can never run it.
func completion(e *env) error {
	script, ok := map[string]string{
		"bash": `_kanban() {
  local IFS=$'\n'
  COMPREPLY=($(kanban __complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1))
}
complete -o default -F _kanban kanban`,
		"zsh": `#compdef kanban
_kanban() {
  local -a found
  found=(${(f)"$(kanban __complete -- "${(@)words[2,CURRENT]}" 2>/dev/null | tr '\t' ':')"})
  if (( $#found )); then _describe kanban found; else _files; fi
}
if [[ $funcstack[1] == _kanban ]]; then _kanban; else compdef _kanban kanban; fi`,
		"fish": `complete -c kanban -f -a '(kanban __complete -- (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'
complete -c kanban -F -n '__fish_seen_subcommand_from attach import glossary --from'`,
	}[e.word("shell")]
	if !ok {
		return store.Errorf(store.Invalid, "There is no completion for %.40q. Use bash, zsh or fish.", e.word("shell"))
	}
	e.print(script)
	return nil
}

// complete prints what the last word may become, each with a tab and a description.
func complete(e *env) error {
	typed := e.context.Args().Slice()
	if len(typed) == 0 {
		return nil
	}
	last, typed := typed[len(typed)-1], typed[:len(typed)-1]
	const probe = "\x00"
	c, flags, words, _ := split(root(), slices.Concat(typed, []string{probe}))
	offer := func(word, about string) {
		// A word that a shell would act on is not worth offering.
		if strings.HasPrefix(word, last) && !strings.ContainsAny(word, " \t\n\"'`$&;|<>()*?[]{}!#~\\:") {
			e.print(word + "\t" + strings.Join(strings.Fields(about), " "))
		}
	}
	wanted := ""
	if n := len(flags); n > 1 && flags[n-1] == probe {
		o, _ := c.option(c.options(), strings.TrimLeft(flags[n-2], "-"))
		wanted = cmp.Or(o.param.Name, o.names[0])
	} else if strings.HasPrefix(last, "-") {
		for _, o := range c.options() {
			offer("--"+o.names[0], o.help)
		}
	} else if len(words) == 0 {
		for _, sub := range c.children() {
			offer(sub.title(), sub.about())
		}
	} else if positionals := c.positionals(); len(positionals) > 0 {
		wanted = positionals[min(len(words), len(positionals))-1].name
	}
	if wanted == "name" && (c.op == "switch" || c.op == "link" || strings.HasPrefix(c.op, "session")) {
		wanted = "session"
	}
	e.offerValues(wanted, offer)
	return nil
}

func (e *env) offerValues(wanted string, offer func(word, about string)) {
	var found struct {
		Cards, Columns []struct {
			ID, Title, Label string
			Tags             []string
		}
		Sessions []struct{ Name string }
		Settings []struct{ Key, Help string }
	}
	fetch := func(op string, args board.Args) {
		caller := e.caller()
		caller.Style = board.Style{JSON: true}
		if reply, err := e.call(caller, op, args); err == nil {
			_ = store.Loose(reply.JSON, &found)
		}
	}
	switch wanted {
	case "id", "ids", "before", "after", "dependsOn", "parent":
		fetch("cards", nil)
		found.Columns = nil
	case "status":
		fetch("cards", nil)
		found.Cards = nil
	case "tag", "tags", "addTags", "removeTags":
		fetch("cards", nil)
		var tags []string
		for _, card := range found.Cards {
			tags = append(tags, card.Tags...)
		}
		for _, tag := range slices.Compact(slices.Sorted(slices.Values(tags))) {
			offer(tag, "")
		}
		return
	case "session":
		fetch("sessions", board.Args{"existing": true})
	case "key":
		fetch("config", nil)
		found.Columns = nil
	case "priority":
		for _, priority := range store.Priorities {
			offer(priority, "")
		}
	}
	for _, item := range append(found.Cards, found.Columns...) {
		offer(item.ID, item.Title+item.Label)
	}
	for _, session := range found.Sessions {
		offer(session.Name, "")
	}
	for _, setting := range found.Settings {
		offer(setting.Key, setting.Help)
	}
}
