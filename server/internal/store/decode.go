package store

import (
	"encoding/json"
	"fmt"
	"strings"
)

// DecodeDetail reads the JSON of an event. It fails with ErrNewer if that has fields which v has not.
func DecodeDetail(text string, v any) error {
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	unknown := strict.Decode(v)
	if unknown == nil {
		return nil
	}
	if err := json.Unmarshal([]byte(text), v); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return fmt.Errorf("%w: %w", ErrNewer, unknown)
}
