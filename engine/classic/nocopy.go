package classic

// noCopy makes go vet report copies of the struct that contains it, because vet's copylocks check
// applies to any type with Lock and Unlock methods. A copy would share its board with the original.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
