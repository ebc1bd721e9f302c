package test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestNoTwoNamesDifferOnlyInCase(t *testing.T) {
	spellings := map[string]string{}
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		for _, name := range declaredIn(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))(t)) {
			key := filepath.Dir(path) + " " + strings.ToLower(name)
			if other, taken := spellings[key]; taken && other != name {
				t.Errorf("%s: %s and %s differ only in case", path, name, other)
			}
			spellings[key] = name
		}
		return nil
	})
	if err != nil || len(spellings) == 0 {
		t.Errorf("read %d names: %v", len(spellings), err)
	}
}

// Two facets of one name would share a file of the cache, and each get the other's values.
func TestEachFileOfTheCacheHasANameOfItsOwn(t *testing.T) {
	naming := regexp.MustCompile(`(?:\bFlag\(|\bFacet\{Name: |\.Derived\()\s*"([^"]+)"`)
	named := map[string]string{"seen": "the cache itself", "layout": "the cache itself"}
	for _, root := range []string{"../board", "../store"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			for _, match := range naming.FindAllSubmatch(must(os.ReadFile(path))(t), -1) {
				name := strings.ToLower(string(match[1]))
				if other, taken := named[name]; taken {
					t.Errorf("%s and %s both keep %q", other, path, name)
				}
				named[name] = path
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if named["ids"] == "" || named["held"] == "" || named["recall"] == "" {
		t.Errorf("the search missed some, and found only %v", named)
	}
}

// declaredIn lists the names at the top of a file, with each method after its receiver's type.
func declaredIn(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := ""
			if node.Recv != nil {
				receiver = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "."
			}
			names = append(names, receiver+node.Name.Name)
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		default:
			return true
		}
		return false
	})
	return names
}
