package op

// A Gap is something that a reader skipped, capped or did not recognise.
type Gap struct {
	File   string
	Cause  string
	Digest string // of the file's content, to which a lasting answer is pinned
}
