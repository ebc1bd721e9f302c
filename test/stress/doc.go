// Package stress tries to make the real kanban binary lose data: by races, kills, faults of the machine and
// input past its limits. The tests need Linux. They are small by default; -full runs them at full size, and
// -seed chooses other random moments.
package stress
