package mask

import "reflect"

// Record returns a copy of a struct or a list in which every exported string is masked, however deep it lies,
// so that no new field can be forgotten. A field that must stay exact, such as an id or a hash, is tagged `mask:"-"`.
func Record[T any](k Known, record T) T {
	k.value(reflect.ValueOf(&record).Elem())
	return record
}

// value masks what can be set. It copies slices and what pointers lead to, which the caller may share.
func (k Known) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(k.Text(v.String()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("mask") != "-" {
				k.value(v.Field(i))
			}
		}
	case kind == reflect.Slice && v.Len() > 0:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			k.value(v.Index(i))
		}
	case kind == reflect.Pointer && !v.IsNil():
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		k.value(v.Elem())
	}
}
