package paths

import (
	"os"
	"path/filepath"
	"runtime"
)

// UserDataDir returns the platform's directory for per-user application data.
func UserDataDir() (string, error) {
	if dir := FromXDG("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // This is %LocalAppData%, which is not part of a roaming profile.
	case "darwin":
		return os.UserConfigDir() // This is ~/Library/Application Support.
	default:
		home, err := os.UserHomeDir()
		return filepath.Join(home, ".local", "share"), err
	}
}
