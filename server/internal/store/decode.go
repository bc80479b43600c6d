package store

import (
	"encoding/json"
	"fmt"
	"strings"
)

// DecodeDetail decodes the JSON detail of an event into v. It returns ErrNewer if the JSON has fields that v lacks,
// and ErrDamaged if the JSON cannot be decoded at all.
func DecodeDetail(text string, v any) error {
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	strictErr := strict.Decode(v)
	if strictErr == nil {
		return nil
	}
	if err := json.Unmarshal([]byte(text), v); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return fmt.Errorf("%w: %w", ErrNewer, strictErr)
}
