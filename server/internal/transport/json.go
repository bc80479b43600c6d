package transport

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// A request is a message received by a bridge, together with any validation error from the codec. If the codec returned
// that error, Connect would reply without an error reason. So the codec stores it here for the handler.
type request[Req any] struct {
	message Req
	invalid error
}

func (r *request[Req]) ProtoReflect() protoreflect.Message {
	return any(&r.message).(proto.Message).ProtoReflect()
}

func (r *request[Req]) reject(err error) { r.invalid = err }

// strictJSON is like Connect's JSON codec, except that it rejects unknown fields and enum names. People type JSON by
// hand, and ignoring a misspelled rule would give them a different game from the one they asked for.
type strictJSON struct{ name string }

func (c strictJSON) Name() string { return c.name }

func (c strictJSON) Marshal(message any) ([]byte, error) { return c.MarshalAppend(nil, message) }

// MarshalAppend appends the encoded message to buffer. Connect reuses its buffers, so a shared encoding is copied.
func (strictJSON) MarshalAppend(buffer []byte, message any) ([]byte, error) {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		encoded, err := shared.JSON()
		return append(buffer, encoded...), err
	}
	return protojson.MarshalOptions{}.MarshalAppend(buffer, message.(proto.Message))
}

func (strictJSON) Unmarshal(data []byte, into any) error {
	req := into.(interface {
		proto.Message
		reject(error)
	})
	err := protojson.Unmarshal(data, req)
	if err == nil {
		return nil
	}
	var object map[string]any
	if json.Unmarshal(data, &object) != nil {
		return errors.New("the request must be a JSON object, such as {}")
	}
	if invalid := findInvalid(object, req.ProtoReflect().Descriptor(), ""); invalid != nil {
		err = invalid
	} else {
		err = rpc.BadField("request", "is not valid: check that no field appears twice")
	}
	req.reject(err)
	return nil
}

// findInvalid returns an error for the first field of a message that is unknown or has an invalid value.
func findInvalid(object map[string]any, message protoreflect.MessageDescriptor, prefix string) error {
	fields := message.Fields()
	for _, key := range slices.Sorted(maps.Keys(object)) {
		field := fields.ByJSONName(key)
		if field == nil {
			field = fields.ByTextName(key)
		}
		if field == nil {
			valid := listNames(fields.Len(), func(i int) string { return fields.Get(i).JSONName() })
			quoted := fmt.Sprintf("%.40q", key)
			path := prefix + quoted[1:len(quoted)-1]
			return rpc.BadField(path, "is not a field of %s, whose fields are: %s", message.Name(), valid)
		}
		values, isList := object[key].([]any)
		if !isList {
			values = []any{object[key]}
		}
		for _, value := range values {
			if err := findInvalidIn(value, field, prefix+field.TextName()); err != nil {
				return err
			}
		}
		// This cannot fail: the value was decoded from JSON.
		alone, _ := json.Marshal(map[string]any{key: object[key]})
		if protojson.Unmarshal(alone, dynamicpb.NewMessage(message)) != nil {
			return rpc.BadField(prefix+field.TextName(), "must be %s", describeType(field))
		}
	}
	return nil
}

func describeType(field protoreflect.FieldDescriptor) string {
	switch {
	case field.IsList():
		return "an array of " + field.Kind().String() + " values"
	case field.Message() == nil:
		return "of type " + field.Kind().String()
	case field.Message().FullName() == "google.protobuf.Duration":
		return `a number of seconds in a string, such as "30s"`
	default:
		return "an object"
	}
}

func findInvalidIn(value any, field protoreflect.FieldDescriptor, path string) error {
	if object, ok := value.(map[string]any); ok && field.Message() != nil {
		return findInvalid(object, field.Message(), path+".")
	}
	name, isName := value.(string)
	if !isName || field.Enum() == nil {
		return nil
	}
	known := field.Enum().Values()
	if known.ByName(protoreflect.Name(name)) != nil {
		return nil
	}
	valid := listNames(known.Len(), func(i int) string { return string(known.Get(i).Name()) })
	return rpc.BadField(path, "cannot be %.40q; the valid values are: %s", name, valid)
}

func listNames(n int, name func(i int) string) string {
	if n == 0 {
		return "none"
	}
	names := make([]string, n)
	for i := range names {
		names[i] = name(i)
	}
	return strings.Join(names, ", ")
}
