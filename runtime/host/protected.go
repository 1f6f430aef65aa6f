package host

// Protected names files that could switch the gate off in a host, or that the host runs without a tool call.
type Protected struct {
	// Names are separated by spaces, and in lower case. Each begins with / or ~/, or else counts in any folder,
	// since a host can be started anywhere. A folder counts with all that it holds.
	Names string
	// Keys, if there are any, limit the protection to a file that holds one of them, or may come to.
	Keys string
}
