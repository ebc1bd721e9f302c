package board

import (
	"errors"
	"kanban/board/argument"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/checkout"
	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// setting is a rule of this session or, in config.json, a setting of the user's.
type setting struct {
	Key   string         `json:"key"`
	Rule  bool           `json:"rule"`
	Kind  argument.Kind  `json:"kind"`
	Help  string         `json:"help"`
	Value jsontext.Value `json:"value,omitzero"`
}

// settingsOf lists the members of a *store.Rules or a *store.Config.
func settingsOf(record any) []setting {
	_, isRule := record.(*store.Rules)
	return slice.Map(argument.Params(reflect.TypeOf(record).Elem()), func(p argument.Param) setting {
		return setting{Key: p.Name, Rule: isRule, Kind: p.Kind, Help: p.Help, Value: store.Field(record, p.Name)}
	})
}

func findSetting(rules *store.Rules, config *store.Config, typed string) (*setting, error) {
	all := slices.Concat(settingsOf(rules), settingsOf(config))
	keys := slice.Map(all, func(s setting) string { return s.Key })
	key, err := field.ReadName(strings.TrimPrefix(typed, "rules."), keys)
	if err != nil {
		return nil, err
	}
	return &all[slices.Index(keys, key)], nil
}

// shown is the value as someone would type it.
func (s setting) shown() string {
	var unquoted string
	switch {
	case s.Value == nil && s.Rule && s.Kind == argument.Boolean:
		return "false"
	case s.Value == nil:
		return "(not set)"
	case s.Value.Kind() == '"' && store.Loose(s.Value, &unquoted) == nil:
		return unquoted
	}
	return string(s.Value)
}

type configInput struct {
	Key string `json:"key" help:"only this rule or setting"`
}

type settingList struct {
	Session  string       `json:"session"`
	Settings []setting    `json:"settings"`
	Columns  flow.Columns `json:"columns"`
}

type configResult = either[setting, settingList]

func showConfig(tx *Tx, in *configInput) (configResult, error) {
	tx.out.namesSession = true
	if in.Key != "" {
		s, err := findSetting(&tx.draft.Rules, tx.config, in.Key)
		if err != nil {
			return configResult{}, err
		}
		tx.out.Say("%s", s.shown())
		return configResult{usual: s}, nil
	}
	rules := settingsOf(&tx.draft.Rules)
	users := settingsOf(tx.config)
	saySettings(tx.out, "Rules of board "+tx.place.session+":", rules)
	saySettings(tx.out, "Settings for every board:", users)
	all := &settingList{Session: tx.place.session, Settings: slices.Concat(rules, users), Columns: tx.flow.Columns(nil)}
	return configResult{other: all}, nil
}

func saySettings(out *output, heading string, settings []setting) {
	out.Say("%s", out.Paint(text.Bold, heading))
	for _, s := range settings {
		out.Say("  %s = %s  %s", s.Key, s.shown(), out.Paint(text.Dim, "# "+s.Help))
	}
}

type keyInput struct {
	Key string `json:"key" need:"yes" help:"the rule or setting; config lists them"`
}

type setConfigInput struct {
	keyInput
	Value any `json:"value" need:"yes" help:"its value: text, a list with commas, or JSON"`
}

func setConfig(tx *Tx, in *setConfigInput) (*setting, error) {
	typed, _ := in.Value.(string)
	if strings.IndexAny(typed, "[{") == 0 && jsontext.Value(typed).IsValid() {
		return configure(tx, in.Key, jsontext.Value(typed))
	}
	return configure(tx, in.Key, store.Compact(in.Value))
}

func unsetConfig(tx *Tx, in *keyInput) (*setting, error) {
	return configure(tx, in.Key, nil)
}

func configure(tx *Tx, key string, value jsontext.Value) (*setting, error) {
	s, err := findSetting(&store.Rules{}, &store.Config{}, key)
	if err != nil {
		return nil, err
	}
	if s.Kind == argument.Records && value.Kind() == '{' {
		value = store.Compact([]jsontext.Value{value})
	}
	save := saveSetting
	if s.Rule {
		save = saveRule
	}
	if s.Value, err = save(tx, s, value); err != nil {
		return nil, err
	}
	tx.out.Say("%s = %s", s.Key, s.shown())
	return s, nil
}

// saveRule gives the value as it was stored.
func saveRule(tx *Tx, s *setting, value jsontext.Value) (jsontext.Value, error) {
	err := tx.write(func() error {
		rules, err := withSetting(&tx.draft.Rules, s, value)
		if err == nil {
			tx.draft.Rules = *rules
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return store.Field(&tx.draft.Rules, s.Key), nil
}

// saveSetting gives the value as it was stored.
func saveSetting(tx *Tx, s *setting, value jsontext.Value) (jsontext.Value, error) {
	var stored jsontext.Value
	notices, err := tx.home.UpdateConfig(func(old *store.Config) (*store.Config, error) {
		config, err := withSetting(old, s, value)
		if err != nil {
			return nil, err
		}
		stored = store.Field(config, s.Key)
		tx.effects.about = "setting " + fromTo(s.Key, store.Field(old, s.Key), stored)
		return config, checkConfig(config)
	})
	tx.out.namesSession = true
	tx.out.Notices = append(tx.out.Notices, notices...)
	return stored, err
}

func withSetting[T any](record *T, s *setting, value jsontext.Value) (*T, error) {
	changed, err := store.WithField(record, s.Key, value)
	if err != nil {
		cause := store.Cause(err)
		// The cause names an item of a list by its index.
		if fault := strings.TrimLeft(cause, "0123456789"); fault != cause {
			cause = "Each of " + s.Key + fault
		}
		return nil, invalid("%s. It holds %s.", cause, s.Help)
	}
	return changed, nil
}

// checkRules refuses rules that could not be applied, and gives field names their proper spelling.
func checkRules(rules *store.Rules) error {
	errs := []error{
		checkout.CheckGlobs(rules.RuleSources...),
		checkout.CheckGlobs(protectedFrom(*rules, &store.Task{})...),
	}
	for i, typed := range rules.RequiredFields {
		f, err := optionalField(typed)
		rules.RequiredFields[i] = f.Name
		errs = append(errs, err)
	}
	for _, c := range rules.Checks {
		errs = append(errs, checkout.CheckGlobs(c.Paths...))
		if c.Run == "" {
			errs = append(errs, invalid("A check needs a command to run, such as make test."))
		}
	}
	if _, err := regexp.Compile(rules.RulePattern); err != nil {
		errs = append(errs, invalid("rulePattern is not a regular expression: %v.", err))
	}
	if rules.WIPLimit < 0 {
		errs = append(errs, invalid("wipLimit cannot be below zero. Unset it for no limit."))
	}
	if !isBranchName(rules.BaseBranch) {
		errs = append(errs, invalid("%.60q is not a branch's name.", rules.BaseBranch))
	}
	return errors.Join(errs...)
}

func isBranchName(name string) bool {
	return !strings.HasPrefix(name, "-") && !strings.ContainsAny(name, " \n~^:?*[\\") && !strings.Contains(name, "..")
}

func checkConfig(config *store.Config) error {
	taken := map[string]string{}
	for _, c := range config.Columns {
		status := store.Key(flow.ColumnID(c))
		if status == "" {
			return invalid("A column needs a name with a letter or a digit in it, such as QA.")
		}
		// Columns such as cancelled and wontfix were the way to keep dropped work apart, and now make one.
		if other, ok := taken[status]; ok && status != store.Dropped {
			const message = "The columns %s and %s are spellings of one status. " +
				"Choose another name, or make this one the other column's label."
			return invalid(message, other, c.ID)
		}
		taken[status] = c.ID
	}
	_, err := flow.StaleAfter(config)
	return err
}
