package server

import (
	"errors"

	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/server/internal/host"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// LocalHost is only for 'tictactoe tournament run', and requires Config.LocalRun. Its result has an internal type, and
// it is not part of this package's stable API.
func (s *Server) LocalHost() localrun.Host { return s.host }

// startLocalHost creates the host of a local run, if this server is for one, and switches to the host's store.
func (s *Server) startLocalHost() error {
	if s.config.LocalRun == nil {
		return nil
	}
	db, isSQLite := s.store.(*sqlite.Store)
	if !isSQLite {
		return errors.New("a local run requires a SQLite file")
	}
	s.host = host.New(db, *s.config.LocalRun)
	s.store = s.host.Store()
	return nil
}
