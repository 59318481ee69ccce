package property

import "reflect"

// Numbers visits each float64 in the properties that are variables.
func (l *List) Numbers(visit func(*float64)) {
	for _, p := range *l {
		p.numbers(visit)
	}
}

func (a *accessor[T]) numbers(visit func(*float64)) {
	if a.at != nil {
		visitNumbers(reflect.ValueOf(a.at).Elem(), visit)
	}
}

func (f plainField) numbers(visit func(*float64)) { visitNumbers(f.value, visit) }

// visitNumbers reports false if no value of v's type has any, which spares the rest of a long list.
func visitNumbers(v reflect.Value, visit func(*float64)) (may bool) {
	switch v.Kind() {
	case reflect.Float64:
		visit((*float64)(v.Addr().UnsafePointer())) // it may be unexported
		return true
	case reflect.Struct:
		for i := range v.NumField() {
			may = visitNumbers(v.Field(i), visit) || may
		}
	case reflect.Array, reflect.Slice:
		may = true
		for i := 0; may && i < v.Len(); i++ {
			may = visitNumbers(v.Index(i), visit)
		}
	}
	return may
}
