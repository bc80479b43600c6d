// Command train trains the computer's network by self-play. This reproduces the embedded weights:
//
//	go run ./engine/bot/internal/train
//
// Each round plays games with the network of the previous round, and then trains on the games of all rounds so far.
// The first round plays with the linear model. Every round is saved, so an interrupted run continues where it stopped.
// After a change to the search or to the training, delete the saved rounds (see -dir), which would otherwise be reused.
//
// The result does not depend on the number of cores or on their speed. It can differ between processor
// architectures, because they round some floating-point operations differently.
package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/selfplay"
)

const (
	// epochsPerRound is the number of passes over the games, and firstEpochs is the number in the first round.
	epochsPerRound = 2
	firstEpochs    = 8
)

// A schedule describes a run.
type schedule struct {
	rounds, games, nodes int
	// dir holds the finished rounds.
	dir string
}

// A round holds the games of one round, and the parameters that resulted from training on them.
type round struct {
	Games      []selfplay.Game
	Parameters parameters
}

func main() {
	var s schedule
	flag.IntVar(&s.rounds, "rounds", 9, "number of rounds of self-play and training")
	flag.IntVar(&s.games, "games", 5000, "number of games per round; the first round plays half as many")
	flag.IntVar(&s.nodes, "nodes", 2000, "number of nodes to search per move")
	flag.StringVar(&s.dir, "dir", "bin/training", "directory for the finished rounds")
	output := flag.String("output", "engine/bot/internal/network/weights.bin", "file for the weights")
	flag.Parse()
	m, err := s.run()
	if err != nil {
		log.Fatal(err)
	}
	encoded, err := m.weights().MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*output, encoded, 0o666); err != nil {
		log.Fatal(err)
	}
}

func (s schedule) run() (*model, error) {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return nil, err
	}
	m := newModel(rand.New(rand.NewPCG(0, 0)))
	var games []selfplay.Game
	for number := 1; number <= s.rounds; number++ {
		path := filepath.Join(s.dir, fmt.Sprintf("round-%d-games-%d-nodes-%d.gob", number, s.games, s.nodes))
		r, err := load(path)
		if errors.Is(err, fs.ErrNotExist) {
			r = s.play(number, m, games)
			err = save(path, r)
		}
		if err != nil {
			return nil, fmt.Errorf("round %d: %w", number, err)
		}
		m.parameters, games = r.Parameters, append(games, r.Games...)
	}
	return m, nil
}

// play plays a round with m, and trains m on its games and the earlier ones.
func (s schedule) play(number int, m *model, earlier []selfplay.Game) *round {
	var player search.Model = search.NewNeuralModel(m.weights())
	count, epochs := s.games, epochsPerRound
	if number == 1 {
		player, count, epochs = search.Linear(), s.games/2, firstEpochs
	}
	log.Printf("round %d of %d: playing %d games", number, s.rounds, count)
	games := make([]selfplay.Game, count)
	selfplay.InParallel(count, uint64(number), func(n int, random *rand.Rand) {
		games[n] = selfplay.Play(player, s.nodes, random)
	})
	fit(m, slices.Concat(earlier, games), epochs, rand.New(rand.NewPCG(0, uint64(number))))
	return &round{games, m.parameters}
}

func load(path string) (*round, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := new(round)
	return r, gob.NewDecoder(bytes.NewReader(data)).Decode(r)
}

func save(path string, r *round) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(r); err != nil {
		return err
	}
	// The file gets its name only when it is complete.
	if err := os.WriteFile(path+".partial", data.Bytes(), 0o666); err != nil {
		return err
	}
	return os.Rename(path+".partial", path)
}
