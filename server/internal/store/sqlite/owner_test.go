//go:build unix

package sqlite

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestRestoreByRootKeepsOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("needs root to change the owner of files")
	}
	const service = 61234
	_, source := open(t)
	backup, dir := filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
	must.NoError(t, Backup(t.Context(), source, backup))
	must.NoError(t, os.Chown(dir, service, service))
	for _, when := range []string{"into an empty directory", "over a database"} {
		must.Do(Restore(t.Context(), backup, filepath.Join(dir, "tictactoe.db")))(t)
		for _, file := range must.Do(os.ReadDir(dir))(t) {
			owner := must.Do(file.Info())(t).Sys().(*syscall.Stat_t)
			must.Equal(t, "the owner of "+file.Name()+" after a restore "+when,
				[]uint32{owner.Uid, owner.Gid}, []uint32{service, service})
		}
		must.NoError(t, os.Chown(dir, 0, 0))
	}
}
