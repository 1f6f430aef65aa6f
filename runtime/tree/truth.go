package tree

// A Truth is the answer to a test that cannot always be tried. Of two, min is their "and", and max their "or".
type Truth uint8

// The answers.
const (
	No Truth = iota
	Maybe
	Yes
)

// TruthOf returns Yes or No.
func TruthOf(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

func (t Truth) not() Truth { return Yes - t }
