package admit

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// storageRefill is how long an empty budget takes to refill, which for 200 MiB is 1 GiB a day.
	storageRefill = 24 * time.Hour * 200 / 1024

	// playerBytes estimates what a new player takes in the store.
	playerBytes = 512
	// MatchBytes estimates one player's half of a game that matchmaking creates.
	MatchBytes = 512
)

// A StorageBudget limits how fast each address can fill the store. Everything that a call stores is
// charged, but only calls that create something are rejected. One that is nil allows everything.
type StorageBudget struct {
	bytes *Rate[Address]
	// organizers has the address from which each organizer last started a tournament.
	organizers *lru.Cache[string, Address]
}

func newStorageBudget(mebibytes int) *StorageBudget {
	if mebibytes == unlimited {
		return nil
	}
	burst := int(min(int64(mebibytes)<<20, math.MaxInt))
	organizers, _ := lru.New[string, Address](maxRemembered) // New fails only on a size below 1.
	const what = "new players, games and tournaments: your address has used up its storage budget for now"
	return &StorageBudget{NewRate[Address](what, float64(burst)/storageRefill.Seconds(), burst), organizers}
}

// Check returns an *Error if an address has used up its budget.
func (b *StorageBudget) Check(from Address) error {
	if b == nil {
		return nil
	}
	bucket, known := b.bytes.buckets.Peek(from)
	if !known || bucket.Tokens() > 0 {
		return nil
	}
	debt := time.Duration(-bucket.Tokens() / float64(bucket.Limit()) * float64(time.Second))
	return &Error{What: b.bytes.what, RetryAfter: min(max(debt, time.Second), time.Minute)}
}

// Charge counts bytes that have been stored for an address, even beyond its budget.
func (b *StorageBudget) Charge(from Address, bytes int) {
	if b == nil {
		return
	}
	bucket := b.bytes.bucketOf(from)
	for ; bytes > 0; bytes -= bucket.Burst() { // A reservation cannot exceed the burst.
		bucket.ReserveN(time.Now(), min(bytes, bucket.Burst()))
	}
}

// NoteOrganizer says which address pays for the games that an organizer's tournaments start.
func (b *StorageBudget) NoteOrganizer(player string, from Address) {
	if b != nil {
		b.organizers.Add(player, from)
	}
}

// ChargeOrganizer is Charge for an organizer's address, if this server knows it.
func (b *StorageBudget) ChargeOrganizer(player string, bytes int) {
	if b == nil {
		return
	}
	if from, known := b.organizers.Get(player); known {
		b.Charge(from, bytes)
	}
}
