package admit

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// storageRefill is the time that an empty budget takes to refill. For the default of 200 MiB, the rate is 1 GiB per
	// day.
	storageRefill = 24 * time.Hour * 200 / 1024

	// playerBytes is the estimated size of a new player in the store.
	playerBytes = 512
	// MatchBytes is half of the estimated size of a game created by matchmaking. It is charged to each player's
	// address.
	MatchBytes = 512
)

// A StorageBudget limits the rate at which each address can add data to the store. Everything that a call stores is
// charged to its address, but only calls that create something are rejected. A nil *StorageBudget has no limit.
type StorageBudget struct {
	bytes *RateLimiter[Address]
	// organizers maps each organizer to the address from which they last started a tournament.
	organizers *lru.Cache[string, Address]
}

func newStorageBudget(mebibytes int) *StorageBudget {
	if mebibytes == unlimited {
		return nil
	}
	burst := int(min(int64(mebibytes)<<20, math.MaxInt))
	organizers, _ := lru.New[string, Address](maxTrackedCallers) // New fails only if the size is below 1.
	const what = "new players, games and tournaments: your address has used up its storage budget for now"
	return &StorageBudget{NewRateLimiter[Address](what, float64(burst)/storageRefill.Seconds(), burst), organizers}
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

// Charge deducts stored bytes from an address's budget, even if the budget becomes negative.
func (b *StorageBudget) Charge(from Address, bytes int) {
	if b == nil {
		return
	}
	bucket := b.bytes.bucketOf(from)
	for ; bytes > 0; bytes -= bucket.Burst() { // ReserveN cannot take more than the burst at once.
		bucket.ReserveN(time.Now(), min(bytes, bucket.Burst()))
	}
}

// SetOrganizerAddress records the address that is charged for the games that an organizer's tournaments start.
func (b *StorageBudget) SetOrganizerAddress(player string, from Address) {
	if b != nil {
		b.organizers.Add(player, from)
	}
}

// ChargeOrganizer calls Charge for an organizer's address. It does nothing if this server does not know the address.
func (b *StorageBudget) ChargeOrganizer(player string, bytes int) {
	if b == nil {
		return
	}
	if from, known := b.organizers.Get(player); known {
		b.Charge(from, bytes)
	}
}
