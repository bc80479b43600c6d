package admit

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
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
	// withoutAddress holds a budget for each organizer whose address this server does not know, because it has been
	// restarted or another server started the tournament.
	withoutAddress *RateLimiter[string]
}

func newStorageBudget(mebibytes int) *StorageBudget {
	if mebibytes == unlimited {
		return nil
	}
	burst := int(min(int64(mebibytes)<<20, math.MaxInt))
	const what = "new players, games and tournaments: your address has used up its storage budget for now"
	perSecond := float64(burst) / storageRefill.Seconds()
	return &StorageBudget{
		bytes: newRateLimiter[Address](what, perSecond, burst), organizers: newCallerCache[string, Address](),
		withoutAddress: newRateLimiter[string](what, perSecond, burst),
	}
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
	if b != nil {
		charge(b.bytes.bucketOf(from), bytes)
	}
}

func charge(bucket *rate.Limiter, bytes int) {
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

// ChargeOrganizer is like Charge, for an organizer's address.
func (b *StorageBudget) ChargeOrganizer(player string, bytes int) {
	if b != nil {
		charge(b.bucketOfOrganizer(player), bytes)
	}
}

// OrganizerHasRoom reports whether more than a tenth of an organizer's budget is left. A ladder leaves that much, so
// that a class at the same address can still sign up and create games.
func (b *StorageBudget) OrganizerHasRoom(player string) bool {
	if b == nil {
		return true
	}
	bucket := b.bucketOfOrganizer(player)
	return bucket.Tokens() > float64(bucket.Burst())/10
}

func (b *StorageBudget) bucketOfOrganizer(player string) *rate.Limiter {
	if from, known := b.organizers.Get(player); known {
		return b.bytes.bucketOf(from)
	}
	return b.withoutAddress.bucketOf(player)
}
