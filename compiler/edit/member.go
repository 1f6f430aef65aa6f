package edit

// A Member is one setting in another program's file: its keys from the top down, spelled exactly.
type Member []string

// Put gives the setting a value, which is JSON.
func (m Member) Put(value string) Change { return forEach([]string{value}, m.put) }

// Take removes the setting, and each key on the way that is left with nothing.
func (m Member) Take() Change {
	return forEach([]string{"{}"}, func(d *document, empty string) error {
		if err := m.put(d, empty); err != nil {
			return err
		}
		return d.prune(Item{Keys: m}.place().keys)
	})
}

func (m Member) put(d *document, value string) error { return d.set(Item{Keys: m}.place(), value) }
