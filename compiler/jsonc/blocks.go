package jsonc

import (
	"slices"

	"toolgate/bundle"

	"github.com/tailscale/hujson"
)

// Members returns the values that an object gives a key in any spelling, but for nulls.
func Members(object *hujson.Value, key string) (values []*hujson.Value) {
	obj, _ := object.Value.(*hujson.Object)
	if obj == nil {
		return nil
	}
	for i := range obj.Members {
		member := &obj.Members[i]
		if bundle.Fold(Text(&member.Name)) == bundle.Fold(key) && member.Value.Value.Kind() != 'n' {
			values = append(values, &member.Value)
		}
	}
	return values
}

// Text returns the text of a string, and "" for any other value.
func Text(v *hujson.Value) string {
	if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

// Shapes returns the places where a document can hold its permissions, in order of precedence.
func Shapes(root *hujson.Value) [][]*hujson.Value {
	var zed []*hujson.Value
	for _, agent := range Members(root, "agent") {
		zed = append(zed, Members(agent, "tool_permissions")...)
	}
	return [][]*hujson.Value{zed, Members(root, "tool_permissions"), {root}}
}

// Blocks returns the permissions block of a document: more than one if a key on the way is doubled.
func Blocks(root *hujson.Value) []*hujson.Value {
	shapes := Shapes(root)
	for _, shape := range shapes {
		if slices.ContainsFunc(shape, HoldsPolicy) {
			return shape
		}
	}
	return shapes[slices.IndexFunc(shapes, func(shape []*hujson.Value) bool { return len(shape) > 0 })]
}

// HoldsPolicy reports whether an object has a key that only a permissions block has.
func HoldsPolicy(object *hujson.Value) bool {
	keys := []string{"default", "default_mode", "tools", "effects", "extends", "trustedProjects"}
	return slices.ContainsFunc(keys, func(key string) bool { return len(Members(object, key)) > 0 })
}
