package localbot

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const (
	// startupFile receives the lines that belong to no game.
	startupFile = "startup.log"
	// logTimeLayout is RFC 3339 with a fixed width, so that the columns line up.
	logTimeLayout = "2006-01-02T15:04:05.000000Z07:00"
	// remark is shown instead of a direction on a line that describes a problem.
	remark = "*"
)

// unsafeInFileName matches the characters that some platform does not allow in a file name, and the escape character.
var unsafeInFileName = regexp.MustCompile(`[/\\:*?"<>|%]`)

// An engineLog saves the lines exchanged with engines, with one file for each game. It is safe for concurrent use.
//
// An engine can print at any time, even after its game is over. So the log opens a file for each line, and never holds
// one open or needs to be closed.
type engineLog struct {
	dir    string
	warn   func(line string)
	warned sync.Once
}

// OpenLog creates LogDir, if it is set, and checks that it can be written. warn is called for the first write that
// fails later.
func (o *Options) OpenLog(warn func(line string)) error {
	if o.LogDir == "" {
		return nil
	}
	err := os.MkdirAll(o.LogDir, 0o777)
	if err == nil {
		err = appendToFile(filepath.Join(o.LogDir, startupFile), "")
	}
	if err != nil {
		return fmt.Errorf("cannot use the --log directory: %w", err)
	}
	o.log = &engineLog{dir: o.LogDir, warn: warn}
	return nil
}

// add appends a line to a game's file. It does nothing if l is nil.
func (l *engineLog) add(gameID, name, direction, line string) {
	if l == nil {
		return
	}
	file := gameID + ".log"
	if gameID == bridge.NoGame {
		file = startupFile
	}
	l.addToFile(file, name, direction, line)
}

// ClientOutput returns the function that passes a client's lines to the trace and the log. A client plays all its games
// in one process, so it has one file. OpenLog must be called first.
func (o *Options) ClientOutput(name string) func(line string) {
	const direction = "<"
	file := "client-" + unsafeInFileName.ReplaceAllStringFunc(name, url.QueryEscape) + ".log"
	return func(line string) {
		if o.log != nil {
			o.log.addToFile(file, name, direction, line)
		}
		if o.trace {
			fmt.Fprintln(o.traceOut, bridge.NoGame, formatLine(name, direction, line))
		}
	}
}

func (l *engineLog) addToFile(file, name, direction, line string) {
	entry := time.Now().Format(logTimeLayout) + " " + formatLine(name, direction, line) + "\n"
	if err := appendToFile(filepath.Join(l.dir, file), entry); err != nil {
		l.warned.Do(func() {
			l.warn(words.Sanitize(fmt.Sprintf("The --log files are incomplete: %v. The games continue.", err)))
		})
	}
}

// formatLine returns the part of a line that the log and the trace have in common.
func formatLine(name, direction, line string) string {
	return words.Sanitize(name + " " + direction + " " + line)
}

func appendToFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
