module kanban/test

go 1.26

require kanban v0.0.0

replace kanban => ../
