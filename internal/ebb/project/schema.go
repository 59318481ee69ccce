package project

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// object is a part of a JSON Schema.
type object = map[string]any

// Schema returns the JSON Schema of a match or weapon file. It is made from the structs and tables that the reader uses.
func Schema() []byte {
	schema := schemaOf(reflect.TypeFor[file]())
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "A match or weapon file of Emoji Ball Battles"
	schema["definitions"] = object{"move": moveSchema()}
	text, _ := json.MarshalIndent(schema, "", " ") // it has only text and finite numbers
	return append(text, '\n')
}

func schemaOf(t reflect.Type) object {
	switch t {
	case reflect.TypeFor[move.Table]():
		return object{"$ref": "#/definitions/move"}
	case reflect.TypeFor[label]():
		return object{"type": []string{"string", "number"}}
	case reflect.TypeFor[textList]():
		return object{"type": []string{"string", "array"}, "items": object{"type": "string"}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem())}
	case reflect.Struct:
		keys := object{}
		for _, field := range reflect.VisibleFields(t) {
			if key := field.Tag.Get("toml"); key != "" {
				keys[key] = withChoices(key, schemaOf(field.Type))
			}
		}
		return object{"type": "object", "properties": keys, "additionalProperties": false}
	case reflect.Interface:
		return object{"type": []string{"string", "array", "object"}}
	default:
		return object{"type": map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Float64: "number"}[t.Kind()]}
	}
}

// withChoices adds the names that an editor can offer for a key.
func withChoices(key string, schema object) object {
	if names := map[string][]string{"arena": arena.Names(), "theme": theme.Names(), "story": contest.StoryNames(), "format": formats, "goal": rules.GoalNames(), "kind": arena.Kinds()}[key]; names != nil {
		schema["enum"] = names
	} else if key == "language" {
		schema["examples"] = words.Languages()
	} else if (key == "base" || key == "weapon") && schema["type"] == "string" {
		schema["examples"] = rules.Newest().Names()
	}
	return schema
}

// moveSchema has every key, with a rule for each trigger and action that says which of them it needs and forbids.
func moveSchema() object {
	keys, cases := object{}, []object{}
	add := func(uses []move.Use) (names, needed []string) {
		for _, u := range uses {
			if names = append(names, u.Name); u.Usual == (move.Needed{}) {
				needed = append(needed, u.Name)
			}
			if keys[u.Name] == nil {
				keys[u.Name] = keySchema(u.Key())
			}
		}
		return names, needed
	}
	always, _ := add(move.Common())
	choose := func(key string, choices []move.Choice, uses [][]move.Use, others []string) {
		var values []object
		for i, c := range choices {
			names, needed := add(uses[i])
			then := object{"propertyNames": object{"enum": slices.Concat([]string{"when", "do"}, names, always, others)}}
			if needed != nil {
				then["required"] = needed
			}
			described := object{}
			for _, u := range uses[i] {
				described[u.Name] = object{"description": u.About}
			}
			then["properties"], values = described, append(values, object{"const": c.Name, "description": c.About})
			cases = append(cases, object{"if": object{"properties": object{key: object{"const": c.Name}}, "required": []string{key}}, "then": then})
		}
		keys[key] = object{"oneOf": values}
	}
	var whens, dos []move.Choice
	var whenUses, doUses [][]move.Use
	for _, t := range move.Triggers() {
		whens, whenUses = append(whens, move.Choice{Name: t.Name, About: t.About}), append(whenUses, t.Keys)
	}
	for _, a := range move.Actions() {
		dos, doUses = append(dos, move.Choice{Name: a.Name, About: a.About}), append(doUses, a.Keys)
	}
	anyWhen, _ := add(slices.Concat(whenUses...))
	anyDo, _ := add(slices.Concat(doUses...))
	slices.Sort(anyWhen)
	slices.Sort(anyDo)
	choose("when", whens, whenUses, slices.Compact(anyDo))
	choose("do", dos, doUses, slices.Compact(anyWhen))
	return object{"type": "object", "properties": keys, "required": []string{"do"}, "additionalProperties": false, "allOf": cases}
}

func keySchema(k move.Key) object {
	switch k.Kind {
	case move.NumberKind:
		return object{"type": []string{"number", "string"}, "minimum": k.Least, "maximum": k.Most}
	case move.SwitchKind:
		return object{"type": "boolean"}
	case move.ChoiceKind:
		var names []string
		for _, c := range k.Choices() {
			names = append(names, c.Name)
		}
		return object{"enum": names}
	default:
		return object{"type": "string"}
	}
}

// ChannelKeyNames lists the keys of a channel file.
func ChannelKeyNames() []string {
	keys, _ := schemaOf(reflect.TypeFor[ChannelKeys]())["properties"].(object)
	return slices.Sorted(maps.Keys(keys))
}
