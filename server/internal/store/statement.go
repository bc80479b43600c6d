package store

import (
	"encoding/hex"
	"encoding/json"
)

// A Statement is SQL that a write can carry, with the parameters $1, $2 and so on. Every database
// must understand it. SQLite prepares it, and PostgreSQL compiles it into the commit function.
type Statement struct {
	// Number is its index in Statements. It is not stored.
	Number int
	SQL    string
	// IsCondition says that it selects one boolean. Otherwise it changes rows.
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
// Bytes are written in the text form of PostgreSQL's bytea.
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

// A Condition must hold for a write to take effect.
type Condition struct{ Operation }

// declareCondition declares a boolean expression. Call it only to initialize a package variable.
func declareCondition(expression string) func(args ...any) Condition {
	s := declare(`SELECT `+expression, true)
	return func(args ...any) Condition { return Condition{Operation{s, args}} }
}

// A Change inserts, updates or deletes rows.
type Change struct {
	Operation
	// bytes estimates what it adds to the store permanently.
	bytes int
}

// declareChange declares a statement that changes rows. Call it only to initialize a package variable.
func declareChange(sql string) func(args ...any) Change {
	s := declare(sql, false)
	return func(args ...any) Change { return Change{Operation: Operation{s, args}} }
}

// adding returns the change with an estimate, for a Meter, of the bytes that it adds.
func (c Change) adding(bytes int) Change {
	c.bytes = bytes
	return c
}
