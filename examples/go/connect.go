package main

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"net/url"
	"os"
	"strings"

	"github.com/tictactoe/tictactoe/client"
)

// connect returns a client for the player whose token is in the environment, or else is saved in a file. If there is
// no token yet, it creates the player and the file.
func connect(ctx context.Context, o options) (*client.Client, error) {
	config := client.Config{SignupCode: o.signupCode, OnConnection: logConnectionError}
	if o.dest.secure {
		config.TLS = &tls.Config{}
	}
	address := o.dest.address()
	if o.token != "" {
		config.Token = o.token
		return client.New(address, config)
	}
	anonymous, err := client.New(address, config)
	if err != nil {
		return nil, err
	}
	defer anonymous.Close()
	info, err := anonymous.ServerInfo(ctx)
	if err != nil {
		return nil, err
	}
	// The file name includes the host, so that a token is sent only to the host that issued it. It includes the
	// installation ID, which identifies the server's database, because a token is valid in only one database. It
	// includes the entry code because each code needs a separate player.
	purpose := o.entryCode
	if o.computer != 0 { // A test has its own player, or a copy of the bot in a ladder would answer its turns.
		purpose = "-practice"
	}
	file := url.QueryEscape(o.name+purpose+"-"+o.dest.host+"-"+info.InstallationID) + ".token"
	token, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		if _, err := anonymous.SignUp(ctx, o.name); err != nil {
			return nil, err
		}
		token = []byte(anonymous.Token())
		err = os.WriteFile(file, token, 0o600)
	}
	if err != nil {
		return nil, err
	}
	config.Token = strings.TrimSpace(string(token))
	return client.New(address, config)
}

func logConnectionError(err error) {
	if err != nil {
		log.Println("retrying:", err)
	}
}
