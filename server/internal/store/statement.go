package store

import (
	"encoding/hex"
	"encoding/json"
)

// A Statement is SQL that can be part of a write, with the parameters $1, $2 and so on. It must be valid on every
// supported database. SQLite prepares it, and PostgreSQL compiles it into the commit function.
type Statement struct {
	// Number is the statement's index in Statements. It is never stored in a table.
	Number int
	SQL    string
	// IsCondition is true if the statement selects one boolean, and false if it changes rows.
	IsCondition bool
}

var statements []*Statement

// Statements returns every statement that this package declares.
func Statements() []*Statement { return statements }

func declare(sql string, isCondition bool) *Statement {
	s := &Statement{Number: len(statements), SQL: sql, IsCondition: isCondition}
	statements = append(statements, s)
	return s
}

// An Operation is a statement and its arguments.
type Operation struct {
	Statement *Statement
	Args      []any
}

// MarshalJSON returns an array of the statement's number and its arguments, so that $n is at index n.
// Byte slices are encoded in PostgreSQL's hex format for bytea.
func (o Operation) MarshalJSON() ([]byte, error) {
	fields := append(make([]any, 0, 1+len(o.Args)), o.Statement.Number)
	for _, arg := range o.Args {
		if bytes, isBytes := arg.([]byte); isBytes {
			arg = `\x` + hex.EncodeToString(bytes)
		}
		fields = append(fields, arg)
	}
	return json.Marshal(fields)
}

// A Condition is a precondition of a write. The write is applied only if the condition is true.
type Condition struct{ Operation }

// declareCondition declares a boolean expression. Call it only to initialize a package variable.
func declareCondition(expression string) func(args ...any) Condition {
	s := declare(`SELECT `+expression, true)
	return func(args ...any) Condition { return Condition{Operation{s, args}} }
}

// A Change inserts, updates or deletes rows.
type Change struct {
	Operation
	// bytes is an estimate of how much the change permanently adds to the size of the database.
	bytes int
}

// declareChange declares a statement that changes rows. Call it only to initialize a package variable.
func declareChange(sql string) func(args ...any) Change {
	s := declare(sql, false)
	return func(args ...any) Change { return Change{Operation: Operation{s, args}} }
}

// withSize returns the change with an estimate of the bytes that it adds, for use by a Meter.
func (c Change) withSize(bytes int) Change {
	c.bytes = bytes
	return c
}
