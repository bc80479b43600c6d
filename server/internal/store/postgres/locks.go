package postgres

// An advisory lock has two keys, a class and a number. Servers of every release must agree on them.
const (
	// lockClass is the class of the three locks below. It is "TTTo" in ASCII.
	lockClass = "1414812783"
	// migrationLock is held by the server that is migrating the database.
	migrationLock = "0"
	// commitLock serializes commits. commit.sql and the migrations take it too.
	commitLock = "1"
	// witnessLock is described in witness.go.
	witnessLock = "2"

	// leaseClass is the class of the leases' locks. The number of such a lock is the lease's number.
	leaseClass = 1414812784
)

// These statements wait for a lock, and hold it until the transaction ends.
const (
	takeMigrationLock = `SELECT pg_advisory_xact_lock(` + lockClass + `, ` + migrationLock + `)`
	takeCommitLock    = `SELECT pg_advisory_xact_lock(` + lockClass + `, ` + commitLock + `)`
)
