package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

func meCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "me", Short: "Show your player; rename, move or delete them", Args: cobra.NoArgs}
	cmd.AddCommand(renameCommand(), keyCommand(), useCommand(), replaceKeyCommand(), deleteCommand())
	r := addPlayerFlags(cmd)
	d := new(display).withJSON(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, _ []string) error {
		_, me, err := r.whoAmI(ctx)
		if err != nil {
			return err
		} else if d.json {
			return printJSON(&pb.GetPlayerResponse{Player: wirePlayer(me)})
		}
		fmt.Printf("You are %s on the server at %s.\n", words.Introduce(me), r.Server)
		return nil
	})
	return cmd
}

// whoAmI returns the player and their client. It signs nobody up.
func (r *serverFlags) whoAmI(ctx context.Context) (c *client.Client, me client.Player, err error) {
	err = r.AsKnownPlayer(ctx, func(known *client.Client) (err error) {
		c = known
		me, err = c.Player(ctx)
		return err
	})
	if errors.Is(err, remote.ErrNoPlayer) {
		err = fmt.Errorf("%w\nOne is made as %q when you first play. To bring one from another device: %s",
			err, r.Player(), remote.Command("me", "use", "KEY"))
	}
	return c, me, err
}

func wirePlayer(p client.Player) *pb.Player { return &pb.Player{Id: p.ID, Name: p.Name} }

func renameCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "rename NAME", Short: "Change your name for the games to come", Args: takesWords}
	r := addPlayerFlags(cmd)
	d := new(display).withJSON(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, args []string) error {
		name, err := names.Parse(strings.Join(args, " "))
		if err != nil {
			return remote.UsageError{Err: err}
		}
		return r.AsPlayer(ctx, func(c *client.Client) error {
			me, err := r.Rename(ctx, c, name)
			if err != nil {
				return err
			} else if d.json {
				return printJSON(&pb.RenamePlayerResponse{Player: wirePlayer(me)})
			}
			fmt.Printf("You are now %s. Games that you have already joined keep the name that you had.\n", words.Player(me))
			return nil
		})
	})
	return cmd
}

func keyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "key", Short: "Show your secret key, to go on from another device", Args: takes(0)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, _ []string) error {
		c, me, err := r.whoAmI(ctx)
		if err == nil {
			r.printKey(d, me, c.Token())
		}
		return err
	})
	return cmd
}

func (r *serverFlags) printKey(d *display, me client.Player, token string) {
	token = words.Clean(token)
	fmt.Printf("This is the key of %s. Whoever has it can play as you, or delete you: show it to nobody.\n\n  %s\n\n", words.Player(me), token)
	link := words.Clean(r.KeyLink(token))
	page, err := url.Parse(link)
	switch {
	case link == "" || err != nil:
		fmt.Printf("In another terminal:\n  tictactoe me use %s %s\n", token, words.Clean(r.ServerFlags(true)))
		return
	case remote.IsLocal(page.Hostname()):
		fmt.Println("Open this in a browser, or give it to 'tictactoe me use'. Other machines cannot reach this server.")
	default:
		fmt.Println("On the other device, open this in a browser, or give it to 'tictactoe me use'.")
	}
	fmt.Printf("\n  %s\n", link)
	if !d.plain {
		fmt.Print("\n", drawQR(link, d.useASCII(), isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""))
	}
}

func useCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "use KEY", Short: "Be the player whose key, or key's link, this is", Args: takes(1)}
	r := addPlayerFlags(cmd)
	consent := addConsentFlag(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, args []string) error {
		if r.Token != "" {
			return misuse("--token keeps nothing, so it does not go with 'me use'")
		}
		before := r.ServerFlags(false)
		me, err := r.UseKey(ctx, args[0], func(former, next client.Player) error {
			return consent.ask(cmd.Context(), fmt.Sprintf(
				"Here you are %s, whose key would be forgotten. 'me key' shows it, and --name keeps another player beside them.\nBe %s instead?",
				words.Introduce(former), words.Introduce(next)))
		})
		if err != nil {
			return err
		}
		fmt.Printf("You are now %s on the server at %s.\n", words.Introduce(me), r.Server)
		if after := r.ServerFlags(false); after != before {
			fmt.Println("Commands reach it with a game's link, or with", after)
		}
		return nil
	})
	return cmd
}

func replaceKeyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "replace-key", Short: "Get a new key, and end the old one on every device", Args: takes(0)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withJSON(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, _ []string) error {
		c, me, err := r.whoAmI(ctx)
		if err != nil {
			return err
		}
		err = r.ReplaceKey(ctx, c, func(token string) error {
			if d.json {
				return printJSON(&pb.ReplaceTokenResponse{Token: token})
			}
			r.printKey(d, me, token)
			return nil
		})
		if err == nil && !d.json {
			fmt.Println("\nThe old key no longer works. Your other devices need this one.")
		}
		return err
	})
	return cmd
}

// whatDeletingDoes follows a question about deleting a player.
const whatDeletingDoes = "Unfinished games are resigned, and the name is erased from all games. This cannot be undone."

func deleteCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "delete", Short: "Delete your player, and erase your name from every game", Args: takes(0)}
	r := addPlayerFlags(cmd)
	consent := addConsentFlag(cmd)
	cmd.RunE = withTimeout(func(ctx context.Context, _ []string) error {
		c, me, err := r.whoAmI(ctx)
		if err != nil {
			return err
		}
		if err := consent.ask(cmd.Context(), fmt.Sprintf("%s\nDelete %s at %s?", whatDeletingDoes, words.Introduce(me), r.Server)); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), remote.Timeout) // The answer may have taken long.
		defer cancel()
		if err := r.Delete(ctx, c); err != nil {
			return err
		}
		fmt.Printf("Deleted %s.\n", words.Introduce(me))
		return nil
	})
	return cmd
}
