package store

import (
	"reflect"
	"testing"
)

// A list or a map that a fact gains must be copied too, or a write that fails would change what readers see.
func TestADraftSharesNothingOfAFactWithItsBase(t *testing.T) {
	base := &Board{Facts: make([]Fact, 1)}
	was := reflect.ValueOf(&base.Facts[0]).Elem()
	for _, field := range was.Fields() {
		switch field.Kind() {
		case reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		case reflect.Map:
			field.Set(reflect.MakeMap(field.Type()))
		case reflect.String, reflect.Bool:
		default:
			t.Fatalf("this test does not know how a %s is copied", field.Type())
		}
	}
	for about, field := range reflect.ValueOf(&NewDraft(base).Facts[0]).Elem().Fields() {
		refers := field.Kind() == reflect.Slice || field.Kind() == reflect.Map
		if refers && field.Pointer() == was.FieldByName(about.Name).Pointer() {
			t.Errorf("cloneHead does not copy %s", about.Name)
		}
	}
}
