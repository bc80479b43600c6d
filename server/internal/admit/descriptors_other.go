//go:build !unix

package admit

import "math"

func descriptorLimit() int { return math.MaxInt32 }
