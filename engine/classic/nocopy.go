package classic

// noCopy makes go vet report a copy of the struct that holds it, as it does for
// anything with these two methods. Such a copy would share its board with the original.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
