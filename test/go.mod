module kanban/test

go 1.26.0

require kanban v0.0.0

require github.com/go-json-experiment/json v1.27.2

replace kanban => ../
